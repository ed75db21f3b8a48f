import type { TextBlock } from "../layout.ts";
import { remembering } from "../remembering.ts";
import { anyOf, containing, starting, whole } from "../wording.ts";

export type PhraseName = "label" | "filing" | "credit" | "pointer" | "notice" | "error";

/** A wording that gives a block away where the markup does not. */
type Phrase = {
  name: PhraseName;
  maxLength: number;
  pattern: RegExp;
  /** Under a headline that matches, the wording is the page's subject. */
  subject?: RegExp;
};

const PHRASES: Phrase[] = [
  {
    name: "error",
    maxLength: 5000,
    subject: /\b(?:php|error|warning|fehler)/i,
    pattern:
      /^(?:\( ! \) )?(?:PHP )?(?:(?:Fatal|Parse|Catchable fatal) error|Warning|Notice|Deprecated|Strict Standards) ?: .* on line \d+$/,
  },
  {
    name: "label",
    maxLength: 50,
    pattern: whole(anyOf`
      advertisement | anzeige | werbung | sponsored | share(?: this| on| via)?(?: \w+)? | (?:\w+ ){0,2}teilen(?: mit| auf \w+)?
      tweet | twitter | facebook | pinterest | pin it | whatsapp | linkedin | e-?mail | print | (?:\w+ )?drucken
      read more | continue reading | weiterlesen | mehr(?: erfahren| lesen| anzeigen)? | (?:show|load|learn) more
      (?:back )?to top | nach oben | zurück(?: zur? \S+)? | seitenanfang | loading | wird geladen | like(?: this)?
      gefällt mir | reply | antworten | quote | zitieren | report | permalink | (?:skip|jump) to .+ | zum inhalt.*
      (?:\d+|no|keine) (?:comments?|kommentare?) | add to (?:cart|bag|basket|wishlist) | in den warenkorb | quick view
      \d+ min\w* read | lesezeit.* | table of contents | on this page | menü schließen`),
  },
  {
    name: "filing",
    maxLength: 250,
    pattern: starting(anyOf`
      (?:tags?|schlagw\S+|stichw\S+|kategorien?|categor(?:y|ies)|labels|themen)\s?: | tagged\b | filed (?:under|in)
      posted (?:in|on|by) | this entry was | (?:veröffentlicht|abgelegt|gepostet|eingestellt|geschrieben|verfasst) (?:am|in|unter|von)
      dieser (?:beitrag|eintrag|artikel) wurde (?:am|unter|von|in) | verschlagwortet | published(?: on|:)
      (?:last )?(?:updated|edited|modified)(?: on| by|:) | zuletzt (?:aktualisiert|geändert|bearbeitet) | aktualisiert am
      available languages: | verfügbare sprachen: | you are here | sie sind hier | sie befinden sich hier`),
  },
  {
    name: "credit",
    maxLength: 200,
    pattern: containing(anyOf`
        © | \(c\) \d{4} | copyright (?:by |\d{4}) | all rights reserved | alle rechte vorbehalten | proudly powered by | powered by \S+$
        (?:^|\()(?:fotos?|photos?|beitragsbild|bild(?:er|quelle|nachweis|rechte)?|titelbild|image|picture|grafik)(?: credits?)?:
        \bfotos?: | getty images | shutterstock`),
  },
  { name: "credit", maxLength: 400, pattern: /^(?:©|copyright (?:©|\d{4}))/i },
  {
    name: "pointer",
    maxLength: 200,
    pattern: starting(anyOf`
      (?:read (?:also|more|next)|also read|related|see more|more|mehr zum thema|mehr dazu|auch interessant)\s?:
      lesen sie auch | lies auch | follow us | folgen sie uns | folge uns`),
  },
  {
    name: "notice",
    maxLength: 500,
    subject: /cookie|privacy|datenschutz|javascript|newsletter/i,
    pattern: containing(anyOf`
        (?:we|(?:this|our) (?:web)?site) uses? cookies | wir (?:verwenden|nutzen|benutzen|setzen) cookies
        (?:seite|website) (?:verwendet|nutzt|benutzt) cookies | (?:uses|verwendet) akismet
        (?:please|need to|must) (?:enable|activate|turn on) javascript | aktivieren sie (?:bitte )?javascript
        javascript (?:is|ist) (?:disabled|required|deaktiviert) | muss javascript
        your browser does(?: not|n.t) support | (?:uses|contains|verwendet|enthält) frames | keine frames | browser.{0,80}\b(?:frames|rahmen)\b | frames?\b.{0,60}browser
        e-?mail.address will not be published | adresse wird nicht veröffentlicht
        (?:subscribe to|sign up for) (?:our|the|my) .{0,30}newsletter | newsletter (?:abonnieren|anmelden)
        (?:may )?contains? affiliate links | as an amazon associate | must be logged in to
        (?:was|war) (?:this|dieser|der) \w+ (?:helpful|useful|hilfreich|nützlich) | sie müssen (?:sich )?(?:einloggen|anmelden|angemeldet sein)
        already a subscriber | please subscribe`),
  },
];

export const PRICE = /\d\W{0,3}(?:[€$£]|EUR|CHF)|[€$£]\W?\d|\d[.,](?:\d0|-)$/;

/** A heading after which the article is over. */
const EPILOGUE = whole(anyOf`
  (?:related|similar|recommended|popular|recent|latest|more|other) (?:posts?|articles?|stories|news|content|reading|products)
  related | you (?:may|might) also .+ | more (?:from|on|like) .+ | read next | about the authors? | share this.*
  (?:ähnliche|verwandte|weitere|neueste|letzte|beliebte|passende) (?:beiträge|artikel|themen|meldungen|nachrichten|news|produkte)
  das könnte .*(?:interessieren|gefallen) | (?:mehr|weitere \w+) zum thema.* | verwandte \S+ | zum weiterlesen | auch interessant | mehr aus .+
  über (?:den autor|die autorin) | (?:\d+ |no |keine |ein |one )?(?:comments?|kommentare?)
  (?:\d+|one|eine?) (?:comments?|responses?|replies|thoughts?|kommentare?|antwort(?:en)?|gedanken?) (?:to|on|zu) .+
  (?:leave|post|add|write) a (?:reply|comment).* | (?:schreibe?|hinterlasse) eine?n? (?:kommentar|antwort).*
  kommentare? (?:verfassen|schreiben|hinterlassen).*`);

const phrasesIn = remembering((text) =>
  PHRASES.filter(({ maxLength, pattern }) => text.length <= maxLength && pattern.test(text)),
);

/** The name of the stock phrase that a block consists of, if it does. */
export function stockPhrase({ text, box }: TextBlock, headline: string): PhraseName | undefined {
  return box.inCode ? undefined : phrasesIn(text).find(({ subject }) => !subject?.test(headline))?.name;
}

export function opensEpilogue({ text, level, linked }: TextBlock): boolean {
  return (level > 0 || linked === 0) && text.length <= (level ? 160 : 50) && EPILOGUE.test(text);
}

/** Placeholders and markup that a site's software has left in its text. */
export const TEMPLATE_REMAINS =
  /\{\{|%%|\[\/?(?:vc|et_pb|caption)|<\/?[a-z]+[ >]|^lorem ipsum|^just another \w+ (?:site|blog)|^eine weitere wordpress/i;
