import type { AnswerWording } from "./en.ts";

export const GERMAN: AnswerWording = {
  merged: "Erledigt, mit #{pull}. Die Suche wird jetzt neu veröffentlicht, was meist wenige Minuten dauert.",
  mergedOnly:
    "Ihre Änderung ist mit #{pull} übernommen. Sie wird sichtbar, sobald der Betreiber die Suche neu veröffentlicht.",
  entered: "Ihr Antrag ist eingetragen. Er wirkt, sobald die Suche das nächste Mal veröffentlicht wird.",
  waiting: "Ihr Antrag ist in Ordnung und wartet in #{pull} auf den Betreiber, denn:",
  onceMerged: "Sie müssen nichts weiter tun. Dieses Issue schließt sich, wenn der Betreiber Folgendes annimmt:",
  blocked:
    "Ihr Antrag ist in Ordnung, aber GitHub hat ihn nicht von selbst durchgelassen. Er wartet auf den Betreiber, der benachrichtigt ist. Sie müssen nichts weiter tun.",
  unchanged: "Es gibt nichts zu ändern: Alles ist schon so, wie Sie es möchten.",
  faulty: "Es wurde nichts geändert, aus folgendem Grund:",
  refused: "Es wurde nichts geändert. Die Prüfung hat den Antrag abgelehnt (Begründung auf Englisch):",
  unproven: "Noch wurde nichts geändert, denn auf {url} fehlt Ihr Nachweis {wanted}. Hier habe ich gesucht:",
  proofAsTag: "Eine dieser Stellen genügt. Für den Kopf der Startseite lautet das Tag {tag}.",
  failed:
    "Ihr Antrag ließ sich nicht bearbeiten, was nicht an Ihnen liegt. Schreiben Sie `/retry` als Kommentar, um es erneut zu versuchen.",
  notOwnWords:
    "Es wurde nichts geändert, denn ich kann nicht feststellen, dass der Text dieses Issues noch von Ihnen stammt. Wenn er stimmt, bearbeiten Sie ihn, ergänzen Sie ein Wort unter dem Antrag und speichern Sie.",
  textChanged:
    "Der Text dieses Issues hat sich während der Prüfung geändert, deshalb ist mit dem früheren nichts geschehen. Haben Sie ihn geändert, folgt eine weitere Antwort. War es jemand anderes, bearbeiten und speichern Sie ihn selbst.",
  tooManyTries:
    "Dieser Antrag hatte seine {triesPerIssue} Versuche. Stellen Sie einen neuen, oder schreiben Sie dem Betreiber.",
  tooManyRequests:
    "Es gab zu viele Anträge an einem Tag: Erlaubt sind {perAuthorAndDay} je Person und {perDay} insgesamt. Stellen Sie morgen einen neuen, oder schreiben Sie dem Betreiber.",
  keepProof: "Lassen Sie den Nachweis stehen: Ihre Rechte an der Website gelten hier nur, solange er zu finden ist.",
  matchesNothing:
    "Unter dieser Adresse hat die Suche derzeit keine Seite. Meinten Sie eine, die sie zeigt, prüfen Sie die Schreibweise.",
  leadsTo: "Die Adresse führt zu {leadsTo}. Diese Seite bleibt in der Suche, wenn Sie sie nicht auch entfernen.",
  inIssue: {
    retry: "Ein neuer Nachweis braucht manchmal etwas Zeit. Sobald er da ist, schreiben Sie `/retry` als Kommentar.",
    correct:
      "Bearbeiten Sie den Text dieses Issues, dann wird er erneut geprüft. Oder schließen Sie es und beginnen Sie im Formular neu.",
  },
  inMail: {
    retry: "Ein neuer Nachweis braucht manchmal etwas Zeit. Schreiben Sie von derselben Adresse, sobald er da ist.",
    correct: "Bitte füllen Sie das Formular noch einmal aus und senden Sie den neuen Antrag.",
  },
  places: { dns: "im TXT-Eintrag {location}", meta: "im Kopf von {location}", file: "in der Datei {location}" },
  nothingThere: "kein Nachweis",
  onlyOthers: "nur {others}",
  unreadable: "nicht lesbar ({obstacle})",
  tasks: {
    suggest: "Aufnahme von {address}",
    claim: "Ihr Anspruch auf {address}",
    exclude: "Ausschlüsse für {address}",
    remove: "Entfernung von {address}",
    restore: "Aufhebung der Entfernung von {address}",
  },
  excluded: "Ausgeschlossene Muster: {count}, zuerst {first}",
  included: "Nicht mehr ausgeschlossene Muster: {count}, zuerst {first}",
  changed: "Einstellungen:",
  settings: {
    url: "Adresse",
    name: "Name",
    description: "Beschreibung",
    tags: "Themen",
    excerptLength: "Länge der Auszüge",
    aiSummaries: "maschinelle Zusammenfassungen",
    logo: "Logo",
    header: "Titelbild",
  },
  holds: {
    newSite: "die Website ist hier neu",
    newUrl: "die Website bekommt eine neue Adresse",
    wording: "er ändert Name, Beschreibung oder Themen",
    images: "er ändert Bilder",
    lifting: "er hebt eine Entfernung oder einen Ausschluss auf",
    endsClaim: "er beendet den Anspruch einer anderen Person",
    nested: "er betrifft eine eigens eingetragene Website in einem Unterordner",
    noProof: "er stützt sich auf das Wort eines Betreuers und nicht auf einen Nachweis",
    off: "hier wird jeder Antrag von Hand übernommen",
  },
  faults: {
    noRequest:
      "Keine Zeile beginnt mit `findling-request:`. Das Formular auf der Suchseite schreibt den Antrag für Sie.",
    twoRequests: "Der Text enthält mehr als einen Antrag. Senden Sie jeden einzeln.",
    unknownTask: "{value} ist keine der Aufgaben `suggest`, `claim`, `exclude`, `remove` und `restore`.",
    unknownLine: "Die Zeile {value} gehört nicht in einen Antrag dieser Art.",
    repeated: "{key} steht zweimal da.",
    needsSite: "Der Antrag braucht eine Zeile `site: ADRESSE`, zum Entfernen einer einzelnen Seite `page: ADRESSE`.",
    notAddress: "{key}: {value} ist keine öffentliche Webadresse.",
    notSite: "{key}: {value} ist eine einzelne Seite. Eine Website ist ein Host oder ein Ordner.",
    notPattern: "{key}: {value} muss mit `/` oder `*` beginnen.",
    notNumber: "{key}: {value} ist keine ganze Zahl von 0 bis {most}.",
    notYesOrNo: "{key}: {value} ist weder `yes` noch `no`.",
    invisible: "{key} enthält nur unsichtbare Zeichen.",
    tooLong: "{key}: {value} hat mehr als {most} Zeichen.",
    tooMany: "{key} hat mehr als {most} Einträge.",
    alreadyListed: "Diese Adresse gehört schon zur eingetragenen Website {value}.",
    notListed: "{value} ist hier nicht eingetragen.",
    removed: "{value} wurde aus dieser Suche entfernt. Wem die Website gehört, kann beantragen, sie zurückzuholen.",
    notRemoved: "Keine öffentliche Entfernung nennt genau {value}. Der Betreiber kann Ihnen mehr sagen.",
    notExcluded: "{value} steht nicht unter den Ausschlüssen. Nennen Sie das Muster genau wie die Datei der Website.",
    fileFull: "Die Datei der Website würde zu lang. Ein Muster wie `/ordner/*` schließt einen ganzen Ordner aus.",
    badImage: "{key}: Das Bild ist nicht verwendbar ({value}).",
  },
};
