/** How software words its notices. Wording only says which sentences are not a page's own; obstacle.ts decides. */
import { anyOf, containing, starting, whole } from "./wording.ts";

/** `heading` fits a whole heading or a part of the title, and `sentence` one sentence of the text. */
export type Notice = { heading: RegExp; sentence: RegExp };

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
const PAGE = "(?:page|url|file|article|content|topic|seite|adresse|datei|dokument|inhalt|objekt|thema)";
const MISSING = anyOf`
  not (?:be )?found | n.t be found | (?:n.t|not) exist | no longer (?:exists|available) | been removed
  nicht (?:mehr )?(?:gefunden|finden|vorhanden|existiert) | (?:existiert|gibt es) (?:leider |hier |noch )*nicht`;

export const NOT_FOUND: Notice = {
  heading: whole(`${STATUS}(?:\\W+${MISSING})?|${MISSING}`),
  sentence: containing(
    `\\b${PAGE}\\b.{0,80}${MISSING}|${anyOf`
      (?:n.t|not) (?:seem to )?find (?:the|that|this|what) | nothing (?:was )?found | nichts gefunden`}`,
  ),
};

const SITE =
  "(?:web-?si?e?ite|homepage|internet(?:seite|auftritt|präsenz|angebot)|seiten?|site|page|server|blog|shop|forum|wiki)";
const DOWN = anyOf`
  unavailable | not available | \bdown\b | offline | maintenance | under construction | nicht (?:erreichbar|verfügbar|zur verfügung)
  gewartet | wartung | im aufbau | überarbeitet`;

export const OUTAGE: Notice = {
  heading: whole(anyOf`
    (?:site |website |scheduled |down for |under )?maintenance(?: mode)? | wartung(?:sarbeiten|smodus|sseite)?
    under construction | coming soon | (?:noch )?im aufbau | (?:site |website )?offline
    (?:(?:http |error |fehler )?5\d\d\W+)?(?:internal server error|service (?:temporarily )?unavailable|bad gateway|gateway time-?out)
    (?:database|server|application|runtime) error | datenbankfehler | (?:interner )?serverfehler | error | fehler
    (?:403\W+)?(?:(?:access|permission) denied|forbidden) | zugriff verweigert | kein zugriff | keine berechtigung`),
  sentence: containing(
    `\\b${SITE}\\b.{0,80}${DOWN}|(?:wartungsarbeiten|maintenance) (?:an|auf|on) \\w+ ${SITE}\\b|${anyOf`
      ^(?:wegen|aufgrund)(?: von)? (?:wartung|techn)\S*(?: \S+)? (?:(?:sind wir|vorübergehend|derzeit|zurzeit|momentan|leider|kurz\w*) )*(?:nicht|offline|geschlossen)
      ^wir führen (?:[a-zäöü]+ )*wartungsarbeiten durch | ^we(?: are|.re) (?:currently )?(?:performing|undergoing|doing|down).{0,30}maintenance
      unavailable for scheduled maintenance | (?:n.t|not) have (?:permission|\w+ rights) | keine (?:berechtigung|ausreichenden rechte)
      (?:database|datenbank) ?(?:connection|verbindung) | connect to (?:the |local )?(?:database|mysql) | verbindung zu[rm] (?:datenbank|mysql)
      critical error on | kritischen fehler auf | an error (?:has )?occurred | ein fehler (?:ist )?aufgetreten | something went wrong
      encountered an (?:internal|unexpected) error`}`,
  ),
};

export const EMPTY_LIST: Notice = {
  heading: whole(anyOf`(?:zurück zum|return to|back to) shop | new in store | neu im shop`),
  sentence: containing(anyOf`
    (?:warenkorb|einkaufswagen|merk(?:zettel|liste)|\bcart|basket|wishlist) is.{0,20}(?:leer|empty) | einkauf.{0,20}fort | continue shopping
    \b(?:keine?|no) .{0,40}(?:warenkorb|einkaufswagen|\bcart|basket) | (?:suche|search) .{0,30}(?:keine (?:treffer|ergebnisse)|no results)`),
};

/** Said by software and by no author, so what follows is its trace. */
export const CRASH = containing(anyOf`
  SQLSTATE\[ | access denied for user ' | traceback \(most recent call last\) | server error in '.*' application
  ^no input file specified | ^(?:php )?(?:fatal|parse) error ?: | ^uncaught \w*(?:exception|error) | ^oops, an error occurred`);

export const LOGIN: Notice = {
  heading: whole(
    anyOf`(?:\S+[ -])?log[ -]?in | sign in | anmelden | benutzer(?:name|anmeldung) | username | registrieren | register`,
  ),
  sentence: containing(anyOf`
    passwor | kennwort | mot de passe | \blog(?:ged)? ?in\b | sign in | einlogg | eingeloggt | zugangsdaten | angemeldet
    melden? (?:sie )?[sd]ich (?:bitte |hier |zuerst )*an\b | (?:nur|only) (?:für|for) (?:mitglieder|members)`),
};

/** A form that sends a new password has no field for one. */
export const PASSWORD_RESET = whole(anyOf`
  (?:passwort|kennwort) (?:vergessen|zurücksetzen) | (?:forgot|lost|reset)(?: your)? password | password reset`);

/** The apologies and the advice that come with any notice. */
export const COURTESY = containing(anyOf`
  ^\W*(?:oops|ups|hoppla)\W*$ | sorry | apolog | entschuldig | tut uns leid | verständnis | geduld | patience | ^\W*(?:vielen )?dank | ^thank
  \btry\b | versuch | please (?:check|use|contact) | bitte (?:über)?prüfen | (?:check|come|go|be(?: right)?) back | back (?:soon|shortly|online) | später (?:noch|wieder|erneut)
  (?:bald|gleich|kürze|schnell\w*|minuten?) (?:\w+ )?(?:wieder|zurück|noch ?(?:ein)?mal) | startseite | (?:home|start|front) ?page
  \bsearch\b | \bsuch(?:e|funktion)\b | navigation | menü | \blink\b | vertippt | schreibweise | typo | spelling | verschoben | moved
  administrator | webmaster | troubleshoot | problembehandlung | \banlegen\b | create it | server at \S+ port | ^(?:nginx|apache)\b`);

/** What notices speak of. In German every other noun, and in English every name, is a page's own. */
export const NOTICE_NOUN = starting(anyOf`
  sie$ | ihr | i$ | d(?:u|ir|ich|ein\w*)$ | \w*(?:seite|site|page)n?$ | internet | web | server | datenbank | verbindung | wartung | aufbau
  fehler | error | url | adress | link | lesezeichen | datei | dokument | inhalt | thema | artikel | beitrag | produkt | shop | such | navigation | knopf | schaltfl
  menü$ | verständnis | geduld | dank | kürze | \w*zeit(?:punkt)?$ | moment | minute | verfügung | unannehm | schreibweise | admin | bereich
  passw | kennw | benutzer | zugang | zugriff | berechtigung | rechte | mitglied | log | e-?mail | warenkorb | einkauf | merk | treffer | ergebnis`);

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

export const NAVIGATION = {
  title: whole(anyOf`(?:haupt|main )?(?:navi(?:gation)?|nav|men[uü]e?)(?:[ -]?(?:frame|leiste|links|oben))?`),
  folderTitle: /^(?:index of|directory listing for) \//i,
  /** A target that is not one of the browser's own, nor a misspelt `_blank`. */
  frameName: /^(?!_|blank$|new$|neu$)./i,
};
