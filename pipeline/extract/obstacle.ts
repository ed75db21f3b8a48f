import type { Element } from "domhandler";
import type { PageDocument } from "./document.ts";
import { namesOf, type PageEvidence } from "./evidence.ts";
import { isStatement, type TextBlock } from "./layout.ts";
import { isErrorPage, isLoginForm, isNavigation } from "./machinery.ts";
import { CHALLENGE, CONSENT, JAVASCRIPT, NOT_FOUND } from "./obstacle-signs.ts";
import type { Obstacle } from "./types.ts";

/** A notice is short. A page that has more to say is about such notices. */
const MAX_LENGTH = { sentence: 160, apology: 320, notice: 700, wall: 2000 };
const MAX_CHALLENGE_BLOCKS = 40;
const MAX_BUTTONS = 50;

function bodyClasses({ document }: PageEvidence): string[] {
  return document.all("body")[0]?.attribs.class?.split(/\s+/) ?? [];
}

function isVendorMarkup({ name, attribs: { id, class: classes, src } }: Element): boolean {
  const signs = CHALLENGE.vendorMarkup;
  if ((id && signs.id.test(id)) || (classes && signs.class.test(classes))) return true;
  return src !== undefined && (name === "script" ? signs.scriptSrc : signs.frameSrc).test(src);
}

function isChallenge(evidence: PageEvidence): boolean {
  const { document, blocks, text } = evidence;
  if (text.length > MAX_LENGTH.wall || blocks.length > MAX_CHALLENGE_BLOCKS) return false;
  if (document.elements.some(isVendorMarkup)) return true;
  if (text.length > MAX_LENGTH.notice) return false;
  const signs = [
    namesOf(evidence).some((name) => CHALLENGE.heading.test(name)),
    text === "" || blocks.some((block) => CHALLENGE.wording.test(block.text)),
    document.elements.some(({ attribs: { id } }) => id && CHALLENGE.id.test(id)),
  ];
  return signs.filter(Boolean).length >= 2;
}

function isSoft404(evidence: PageEvidence): boolean {
  const { main, text, statedTitle, headline } = evidence;
  if (bodyClasses(evidence).includes("error404")) return true;
  if (text.length > MAX_LENGTH.notice) return false;
  const heading = headline ?? main.blocks.find(({ level }) => level > 0)?.text;
  const rest = text.replace(heading ?? "", "").trim();
  const saysSo = NOT_FOUND.wording.test(rest);
  const isNotice = (name: string): boolean => NOT_FOUND.heading.test(name) || NOT_FOUND.status.test(name);

  // A heading that only begins like the notice, as in "Error 404: what it means", belongs to an article.
  if (heading?.includes("404") && !isNotice(heading)) return false;
  if (NOT_FOUND.heading.test(heading ?? statedTitle) && rest.length <= MAX_LENGTH.apology) return true;
  const apologises = NOT_FOUND.heading.test(rest) || (saysSo && NOT_FOUND.apology.test(rest));
  if (apologises && rest.length <= MAX_LENGTH.sentence) return true;
  return (saysSo || rest === "") && namesOf(evidence).some(isNotice);
}

function needsJavaScript({ document: { $, all, select }, blocks, main, text }: PageEvidence): boolean {
  if (text.length > MAX_LENGTH.notice || all("frame").length > 0) return false;
  const isPlea = (block: TextBlock): boolean =>
    block.text.length <= MAX_LENGTH.apology && JAVASCRIPT.plea.test(block.text);
  const hasScript = all("script").some(({ attribs }) => !attribs.type?.includes("json"));
  const hasEmptyMount = (): boolean =>
    select(JAVASCRIPT.mount)
      .slice(0, 1)
      .is((_, mount) => $(mount).text().trim() === "");

  if (hasScript && JAVASCRIPT.placeholder.test(text)) return true;
  if (!main.isFallback)
    return main.blocks.every(({ level, linked }) => level && !linked) && blocks.some(isPlea) && hasEmptyMount();
  if (blocks.some(isPlea)) return true;
  const showsNothing = text === "" && all("img").length === 0 && all("iframe").length === 0;
  return hasScript && (showsNothing || hasEmptyMount());
}

function isConsentWall({ document, blocks, main, text }: PageEvidence): boolean {
  const isOnTopic = (block: TextBlock): boolean => CONSENT.topic.test(block.text);
  const asks = (block: TextBlock): boolean => isOnTopic(block) && CONSENT.speaker.test(block.text);
  const hasBanner = main.excluded.includes("consent");
  if (main.isFallback) {
    const inBanner = new Set(blocks.filter((_, index) => main.excluded[index] === "consent"));
    const hasOwnWords = main.blocks.some((block) => !inBanner.has(block) && isStatement(block) && !isOnTopic(block));
    return !hasOwnWords && (hasBanner || blocks.some(asks));
  }

  // Nothing marks the wall as one, but all that the page says is the request, and the button to agree is there.
  const statements = text.length <= MAX_LENGTH.wall ? main.blocks.filter(isStatement) : undefined;
  if (!statements?.every(isOnTopic)) return false;
  const isRequest = statements.length > 0 ? !hasBanner : main.blocks.some((block) => block.level && isOnTopic(block));
  return isRequest && blocks.some(asks) && buttonLabels(document).some((label) => CONSENT.button.test(label));
}

function buttonLabels({ $, all }: PageDocument): string[] {
  const buttons = ["button", "input", "a"].flatMap((tag) => all(tag).slice(0, MAX_BUTTONS));
  return buttons.map((button) => $(button).text().trim() || (button.attribs.value ?? ""));
}

/** A page of frames has no text, but its title is what its site is found by. */
function isEmpty({ document, text, description, statedTitle }: PageEvidence): boolean {
  return text === "" && description === "" && !(statedTitle && document.all("frame").length > 0);
}

/** The first test that holds names the obstacle. */
const TESTS: [Obstacle, (evidence: PageEvidence) => boolean][] = [
  ["challenge", isChallenge],
  ["soft-404", isSoft404],
  ["archive", ({ list }) => list?.isListPage ?? false],
  ["error-page", isErrorPage],
  ["login-form", isLoginForm],
  ["navigation", isNavigation],
  ["needs-javascript", needsJavaScript],
  ["consent-wall", isConsentWall],
  ["empty", isEmpty],
];

export function findObstacle(evidence: PageEvidence): Obstacle | undefined {
  return TESTS.find(([, holds]) => holds(evidence))?.[0];
}
