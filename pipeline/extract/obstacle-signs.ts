import { anyOf, containing, starting, whole } from "./wording.ts";

export const CHALLENGE = {
  /** Found on the interstitials of these services, and not on the pages that they let through. */
  vendorMarkup: {
    id: /^(?:cf-challenge-running|cf-error-details|anubis_challenge|px-captcha|sec-if-cpt-container)$/,
    class: /(?:^|\s)cf-browser-verification(?:$|\s)/,
    scriptSrc: /\/orchestrate\/chl_page\/|\/\.within\.website\/|\.captcha-delivery\.com\//,
    frameSrc: /_Incapsula_Resource|\.captcha-delivery\.com\//,
  },
  id: /^challenge-(?:form|running|stage|error-text)$/,
  heading: whole(anyOf`
    just a moment | one moment,? please | (?:nur )?einen moment(?: bitte)? | attention required | access denied
    (?:vercel )?security check(?:point)? | making sure you.re not a bot | ddos-guard | (?:human|bot) verification
    are you (?:a )?(?:human|robot) | checking your browser(?: before .+)? | pardon our interruption | captcha
    (?:please )?verify (?:that )?you are (?:a )?human | robot challenge screen | sicherheits(?:über)?prüfung`),
  wording: containing(anyOf`
    checking (?:your browser|if the site connection) | verif\w+ (?:that )?you(?: are|.re) (?:a )?(?:human|not a)
    you(?: are|.re) not a (?:ro)?bot | enable javascript and cookies | ray id | request is being verified
    complete the security check | protected by anubis | you were a bot | verifying your browser
    dass sie (?:ein mensch|kein (?:ro)?bot\w*) sind | browser wird (?:über|ge)prüft`),
};

const STATUS = "(?:http |error |fehler )*404(?:.error|.fehler)?";
const MISSING = anyOf`
  (?:th(?:e|is|at) )?(?:requested )?(?:(?:page|file|article|content) )?(?:was |is )?not found | nothing found
  (?:th(?:e|is|at) )?page (?:can.?t|cannot|could(?: not|n.t)) be found | (?:this )?page does(?: not|n.t) exist
  (?:(?:diese?|das|der) )?(?:(?:angeforderte|gesuchte|gewünschte) )?(?:(?:seite|datei|dokument|inhalt|objekt) )?(?:wurde |konnte )?(?:leider )?nicht gefunden(?: werden)?
  (?:es wurde )?nichts gefunden | (?:diese )?seite (?:existiert|gibt es) (?:leider )?nicht(?: mehr)?
  (?:diese seite|dieses thema) existiert noch nicht | this (?:page|topic) does not exist yet`;

export const NOT_FOUND = {
  heading: whole(`(?:(?:oops|ups|hoppla|sorry|entschuldigung)\\W+)?(?:${STATUS}\\W*)?${MISSING}(?:\\W+${STATUS})?`),
  /** Also the number of a room, a bus or a car. */
  status: whole(STATUS),
  wording: containing(anyOf`
    (?:page|url|file)\b.{0,80}(?:not (?:be )?found|(?:n.t|not) (?:exist|be found)|no longer (?:exists|available)|been removed)
    (?:n.t|not) (?:seem to )?find (?:the|that|this|what) | nothing was found | nichts gefunden
    (?:seite|adresse|datei|url)\b.{0,80}nicht (?:mehr )?(?:gefunden|finden|vorhanden|verfügbar|existiert)
    (?:seite|adresse|datei|url)\b.{0,80}(?:existiert|gibt es) (?:leider |hier )*nicht`),
  /** A page that says this and little else needs no heading. */
  apology: containing(
    `^(?:(?:sorry|oops|leider)\\W+)?${anyOf`
    the (?:requested (?:page|url)|page you) | die (?:von ihnen )?(?:angeforderte|gesuchte|gewünschte|aufgerufene) seite`}`,
  ),
};

export const CONSENT = {
  topic: containing(anyOf`
    cookie | consent | einwillig | zustimm | tracking | privacy | privatsphäre | datenschutz | personenbezogen
    personal(?:i[sz]ed| data) | personalisiert | before you continue | bevor sie`),
  speaker: /\b(?:we|our|wir|unsere?|(?:this|diese) (?:web)?(?:site|seite))\b/i,
  button: whole(anyOf`
    (?:i )?(?:accept|agree|allow)(?: all)?(?: cookies)?(?: (?:and|&) \w+)? | (?:ich )?(?:bin einverstanden|stimme zu)
    (?:allen? )?(?:cookies )?(?:akzeptieren|zustimmen|annehmen|einverstanden|zulassen)(?: (?:und|&) \w+)?`),
};

export const JAVASCRIPT = {
  mount: "#root, #app, #__next, #__nuxt, #___gatsby, app-root",
  plea: containing(anyOf`
    (?:enable|activate|turn on|requires?|needs?|without|aktivier\w+|benötigt|ohne)\b.{0,40}javascript
    javascript.{0,40}(?:enable|required|disabled|aktivier|erforderlich|benötigt)`),
  placeholder: whole(anyOf`loading | please wait | (?:wird ge)?laden | lädt | bitte warten`),
};

export const LOGIN = {
  /** A form that sends a new password has no field for one. */
  resetHeading: whole(anyOf`
    (?:passwort|kennwort) (?:vergessen|zurücksetzen) | (?:forgot|lost|reset)(?: your)? password | password reset`),
  heading: whole(anyOf`
    (?:\S+[ -])?log[ -]?in | sign in | anmelden | (?:benutzer)?anmeldung | einloggen | (?:protected|geschützt)(?::.*)?
    passwor[dt].{0,20} | (?:interner|geschützter) bereich | mitgliederbereich | intern`),
  wording: containing(
    anyOf`passwor | kennwort | log ?in | sign in | anmeld | melden? (?:sie )?[sd]ich | einlogg | zugangsdaten`,
  ),
};

const SITE =
  "(?:web-?si?e?ite|homepage|internet(?:seite|auftritt|präsenz|angebot)|seiten?|site|page|server|blog|shop|forum|wiki)";

export const OUTAGE = {
  refusalHeading: whole(anyOf`
    (?:403\W+)?(?:(?:access|permission) denied|forbidden) | zugriff verweigert | kein zugriff | keine berechtigung`),
  refusal: containing(
    anyOf`permission | (?:enough|sufficient) rights | not (?:allowed|authori[sz]ed) | berechtig | rechte\b`,
  ),
  heading: whole(anyOf`
    (?:site |website |scheduled |down for |under )?maintenance(?: mode)? | wartung(?:sarbeiten|smodus|sseite)?
    under construction | coming soon | im aufbau | (?:site |website )?offline | we.ll be (?:right )?back(?: soon)?
    (?:(?:http |error |fehler )?5\d\d\W+)?(?:internal server error|service (?:temporarily )?unavailable|bad gateway|gateway time-?out)
    (?:database|server|application|runtime) error | datenbankfehler | (?:interner )?serverfehler | error | fehler`),
  /** Said by software, and by no author. */
  softwareMessage: containing(anyOf`
    error establishing a database connection | fehler beim aufbau einer datenbankverbindung | critical error on (?:this|your) website
    kritischen fehler auf (?:dieser|deiner|ihrer) website | briefly unavailable for scheduled maintenance | SQLSTATE\[
    (?:could ?n.t|can.?n?.t|unable to|could not) (?:connect to|access) (?:the |local )?(?:database|mysql) | access denied for user '
    keine verbindung zu[rm] (?:datenbank|mysql) | verbindung zur datenbank (?:ist )?fehlgeschlagen | database connection (?:failed|error)
    the (?:server|website) encountered an (?:internal|unexpected) error | traceback \(most recent call last\)
    oops, an error occurred | whoops, looks like something went wrong | server error in '.*' application | ^no input file specified
    ^(?:php )?(?:fatal|parse) error ?: | ^uncaught \w*(?:exception|error)`),
  cause: containing(anyOf`
    maintenance | wartung | gewartet | technical (?:difficult|problem) | technischen? (?:problem|störung|gründe)
    an error (?:has )?occurred | ein fehler (?:ist )?aufgetreten | under construction | im aufbau | überarbeite`),
  siteIsDown: containing(
    `\\b${SITE}\\b.{0,80}${anyOf`
      unavailable | not available | \bdown\b | offline | maintenance | under construction | nicht (?:erreichbar|verfügbar|zur verfügung)
      gewartet | wartung | im aufbau | überarbeitet`}|(?:wartungsarbeiten|maintenance) (?:an|auf|on) \\w+ ${SITE}\\b`,
  ),
  comeBack: containing(anyOf`
    try (?:it )?again | (?:check|come) back | be (?:right )?back | back (?:soon|shortly|online) | später (?:noch|wieder|erneut)
    (?:bald|gleich|kürze|schnell\w*|minuten?) (?:\w+ )?(?:wieder (?:da|online|erreichbar|für|zur|vorbei)|zurück|noch ?(?:ein)?mal)`),
  /** A sentence that names nothing else as out of order. */
  withoutSubject: starting(anyOf`
    (?:wegen|aufgrund)(?: \S+){1,3} (?:(?:sind wir|vorübergehend|derzeit|zurzeit|momentan|leider|kurz\w*) )*(?:nicht|offline|geschlossen)
    wir führen .{0,30}wartungsarbeiten durch | we(?: are|.re) (?:currently )?(?:performing|undergoing|doing|down)`),
};

export const NAVIGATION = {
  title: whole(anyOf`(?:haupt|main )?(?:navi(?:gation)?|nav|men[uü]e?)(?:[ -]?(?:frame|leiste|links|oben))?`),
  folderTitle: /^(?:index of|directory listing for) \//i,
  /** A target that is not one of the browser's own, nor a misspelt `_blank`. */
  frameName: /^(?!_|blank$|new$|neu$)./i,
};
