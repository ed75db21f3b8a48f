/** Why a page gets no entry. A notice counts only where nothing of the page's own is left without it. */
import type { Element } from "domhandler";
import { isStartAddress } from "./addresses.ts";
import type { PageDocument } from "./document.ts";
import { type Box, closest, isProse, isStatement, size, type TextBlock } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import { partsOfTitle } from "./naming.ts";
import {
  CHALLENGE,
  CONSENT,
  COURTESY,
  CRASH,
  EMPTY_LIST,
  JAVASCRIPT,
  LOGIN,
  NAVIGATION,
  NOT_FOUND,
  NOTICE_NOUN,
  type Notice,
  OUTAGE,
  PASSWORD_RESET,
} from "./notices.ts";
import type { PageParts } from "./parts.ts";
import type { Obstacle } from "./types.ts";

type PageEvidence = PageParts & { date: string | undefined; isListPage: boolean; isRedirectStub: boolean };

/** A notice is short. A page that has more to say is about such notices. */
const MAX_LENGTH = { label: 40, besideLinks: 80, plea: 320, notice: 700, wall: 2000 };
const MAX_CHALLENGE_BLOCKS = 40;
const MAX_BUTTONS = 50;
const END_OF_SENTENCE = /(?<=[^\d][.!?])\s+(?=\p{Lu})/u;
const NOUN = /(?<=[\p{L}\d,:.] )\p{Lu}\p{L}+/gu;

/** The first test that holds names the obstacle. */
const TESTS: [Obstacle, (evidence: PageEvidence) => boolean][] = [
  ["not-html", ({ document }) => document.isBinary],
  ["challenge", isChallenge],
  ["soft-404", isSoft404],
  ["archive", ({ isListPage }) => isListPage],
  ["error-page", isErrorPage],
  ["login-form", isLoginForm],
  ["navigation", isNavigation],
  ["needs-javascript", needsJavaScript],
  ["consent-wall", isConsentWall],
  ["empty", (evidence) => showsOnly(EMPTY_LIST, evidence)],
];

export function findObstacle(evidence: PageEvidence): Obstacle | undefined {
  const found = TESTS.find(([, holds]) => holds(evidence))?.[0];
  const { document, main, text, description, statedTitle } = evidence;
  // A page such as "Downloads" is found by its title, although all that it lists belongs to other pages.
  if (found || text || description || (statedTitle && listsPages(main))) return found;
  return document.all("a").length + document.all("frame").length > 0 ? "navigation" : "empty";
}

function listsPages({ excluded }: MainText): boolean {
  return excluded.includes("teaser") || excluded.includes("links");
}

/** The parts of the title, and the headline. */
function namesOf({ statedTitle, blocks, headline }: PageEvidence): string[] {
  return [...partsOfTitle(statedTitle), blocks[headline]?.text ?? ""];
}

function headingOf({ main, blocks, headline }: PageEvidence): TextBlock | undefined {
  return blocks[headline] ?? main.blocks.find(({ level }) => level > 0);
}

/** The sentences of a text below its heading, if it is as short as a notice. */
function sentencesOf(evidence: PageEvidence, blocks = evidence.main.blocks): string[] | undefined {
  if (evidence.text.length > MAX_LENGTH.notice) return undefined;
  const heading = headingOf(evidence);
  return blocks.flatMap((block) => (block === heading ? [] : block.text.split(END_OF_SENTENCE)));
}

function isPartOf({ heading, sentence }: Notice, text: string): boolean {
  return heading.test(text) || sentence.test(text);
}

/** Whether a sentence is the notice or a courtesy, and speaks of nothing else. A notice may name its site and one more thing. */
function isStockSentence(notice: Notice, text: string, { statedTitle, title }: PageEvidence): boolean {
  const siteName = statedTitle === title ? title : statedTitle.replace(title, "");
  const nouns = (text.match(NOUN) ?? []).filter((noun) => !NOTICE_NOUN.test(noun) && !siteName.includes(noun));
  return isPartOf(notice, text) ? nouns.length <= 1 : nouns.length === 0 && COURTESY.test(text);
}

/** Whether a page shows the notice, and beside it nothing but a heading, apologies and advice. */
function showsOnly(notice: Notice, evidence: PageEvidence): boolean {
  const sentences = sentencesOf(evidence);
  if (!sentences?.every((text) => isStockSentence(notice, text, evidence))) return false;
  if (sentences.some((text) => isPartOf(notice, text))) return true;
  const heading = headingOf(evidence)?.text;
  // Under the heading "Wartung", teasers are what the page has to say.
  if (notice === OUTAGE && evidence.main.isOverview) return false;
  return (heading ? [heading] : namesOf(evidence)).some((name) => isPartOf(notice, name));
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
    blocks.length === 0 || blocks.some((block) => CHALLENGE.wording.test(block.text)),
    document.elements.some(({ attribs: { id } }) => id && CHALLENGE.id.test(id)),
  ];
  return signs.filter(Boolean).length >= 2;
}

function isSoft404(evidence: PageEvidence): boolean {
  if (evidence.document.bodyClasses.includes("error404")) return true;
  // A heading that only begins like the notice, as in "Error 404: what it means", belongs to an article.
  const heading = headingOf(evidence)?.text ?? "";
  return !(heading.includes("404") && !isPartOf(NOT_FOUND, heading)) && showsOnly(NOT_FOUND, evidence);
}

function isErrorPage(evidence: PageEvidence): boolean {
  const { main, date } = evidence;
  if (main.excluded.includes("teaser")) return false;
  const sentences = sentencesOf(evidence);
  // A warning above a page that works is only left out of its text.
  if (main.excluded.includes("error") && (main.isFallback || (sentences?.length === 0 && !main.isOverview)))
    return true;
  // With a date, it is a post that announces the outage.
  if (!sentences || date) return false;
  return (
    [headingOf(evidence)?.text, sentences[0]].some((text) => text && CRASH.test(text)) || showsOnly(OUTAGE, evidence)
  );
}

/** Many sites have a login box on every page, so the form has to be all that the page has. */
function isLoginForm(evidence: PageEvidence): boolean {
  const { document, main, passwords } = evidence;
  const isForm = ({ tag }: Box): boolean => tag === "form";
  const isReset = document.all("input").length > 0 && namesOf(evidence).some((name) => PASSWORD_RESET.test(name));
  const fields = passwords.filter((box) => !main.isInMargin(box));
  if (!isReset && (fields.length === 0 || main.excluded.includes("teaser"))) return false;
  // A page's own form stands below its heading, and a box in the side column may stand before it.
  const heading = evidence.blocks[evidence.headline];
  const isBeforeHeading = (box: Box): boolean =>
    (closest(box, (outer) => size(outer) > 0)?.end ?? Infinity) <= evidence.headline;
  if (!isReset && heading && !isPartOf(LOGIN, heading.text) && fields.every(isBeforeHeading)) return false;
  // Some systems wrap the whole page in one form.
  const forms = new Set(fields.map((box) => closest(box, isForm)));
  forms.delete(closest(headingOf(evidence)?.box, isForm));
  const outside = main.blocks.filter(
    ({ box }) => !closest(box, (outer) => (isReset ? isForm(outer) : forms.has(outer))),
  );
  const sentences = main.isFallback ? [] : sentencesOf(evidence, outside);
  return sentences?.every((text) => isStockSentence(LOGIN, text, evidence)) ?? false;
}

/** The menu of a frameset, whose links open in another frame, a server's list of a folder, or a wiki's redirect. */
function isNavigation(evidence: PageEvidence): boolean {
  const { document, blocks, url, statedTitle } = evidence;
  if (evidence.isRedirectStub) return true;
  if (isStartAddress(url)) return false;
  if (NAVIGATION.folderTitle.test(statedTitle)) return true;
  const links = [...document.all("a"), ...document.all("area")].filter(({ attribs }) => attribs.href);
  const unlinked = blocks.reduce((sum, { text, linked }) => sum + text.length * (1 - linked), 0);
  if (links.length < 2) return false;
  const common = document.all("base").find(({ attribs }) => attribs.target)?.attribs.target;
  const framed = links.filter(({ attribs }) => NAVIGATION.frameName.test(attribs.target ?? common ?? ""));
  const isFramed = framed.length > links.length / 2;
  // A menu may have a label above each group of links.
  const hasOnlyLabels =
    unlinked <= MAX_LENGTH.label * links.length && !blocks.some(isProse) && blocks.every(({ level }) => !level);
  if (isFramed && hasOnlyLabels) return true;
  return unlinked <= MAX_LENGTH.besideLinks + 3 * links.length && (isFramed || NAVIGATION.title.test(statedTitle));
}

function needsJavaScript({ document: { $, all, select }, blocks, main, text }: PageEvidence): boolean {
  if (text.length > MAX_LENGTH.notice || all("frame").length > 0) return false;
  const isPlea = (block: TextBlock): boolean =>
    block.text.length <= MAX_LENGTH.plea && JAVASCRIPT.plea.test(block.text);
  const hasScript = all("script").some(({ attribs }) => !attribs.type?.includes("json"));
  const hasEmptyMount = (): boolean =>
    select(JAVASCRIPT.mount)
      .slice(0, 1)
      .is((_, mount) => $(mount).text().trim() === "");

  const lines = text ? main.blocks : blocks.slice(0, 1);
  if (hasScript && text.length <= MAX_LENGTH.label && lines.some((line) => JAVASCRIPT.placeholder.test(line.text)))
    return true;
  if (!main.isFallback)
    return (
      !main.isOverview &&
      main.blocks.every(({ level, linked }) => level && !linked) &&
      blocks.some(isPlea) &&
      hasEmptyMount()
    );
  if (blocks.some(isPlea)) return true;
  const showsNothing = blocks.length === 0 && all("img").length === 0 && all("iframe").length === 0;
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
