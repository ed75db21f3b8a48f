/** Pages that serve the site's software and not its readers: password forms, error texts and navigation frames. */

import { namesOf, type PageEvidence } from "./evidence.ts";
import { isLink, isStatement } from "./layout.ts";
import { isStartAddress } from "./lists/address.ts";
import { LOGIN, NAVIGATION, OUTAGE } from "./obstacle-signs.ts";
import { placeOfElement } from "./place.ts";

/** A page that has more to say than this is worth reading. */
const MAX_LENGTH = { login: 400, error: 600, besideLinks: 80 };
/** A bare notice has no menu. */
const MAX_BARE_LINKS = 2;

/** Many sites have a login box on every page, so the form has to be what the page is about. */
export function isLoginForm(evidence: PageEvidence): boolean {
  const { document, main, text, list } = evidence;
  if (text.length > MAX_LENGTH.login || list) return false;
  if (
    document.all("input").length > 0 &&
    main.blocks.filter(isStatement).length <= 1 &&
    namesOf(evidence).some((name) => LOGIN.resetHeading.test(name))
  )
    return true;
  const places = document
    .all("input")
    .filter(({ attribs }) => attribs.type?.toLowerCase() === "password")
    .map(placeOfElement)
    .filter((place) => place !== "margin");
  if (places.length === 0) return false;
  if (main.isFallback || namesOf(evidence).some((name) => LOGIN.heading.test(name))) return true;
  const statements = main.blocks.filter(isStatement);
  const isOnTopic = statements.map((block) => LOGIN.wording.test(block.text));
  if (places.includes("content")) return statements.length <= 1 || isOnTopic.includes(true);
  return (
    !isOnTopic.includes(false) && (statements.length > 0 || main.blocks.every(({ level, linked }) => level || linked))
  );
}

export function isErrorPage(evidence: PageEvidence): boolean {
  const { document, main, text, date, list } = evidence;
  if (list) return false;
  // A warning above a page that works is only left out of its text.
  const rest = main.isFallback ? [] : main.blocks;
  const hasContent = rest.length > MAX_BARE_LINKS || rest.some((block) => !block.level && !isLink(block));
  if (main.excluded.includes("error") && !hasContent) return true;
  // With a date, it is a post that announces the outage.
  if (text.length > MAX_LENGTH.error || date) return false;
  if (namesOf(evidence).some((name) => OUTAGE.refusalHeading.test(name)) && OUTAGE.refusal.test(text)) return true;
  const isBare = document.all("a").length <= MAX_BARE_LINKS;
  const statements = main.blocks.filter(isStatement).map((block) => block.text);
  const hasHeading = [...namesOf(evidence), text].some((name) => OUTAGE.heading.test(name));
  if (OUTAGE.softwareMessage.test(text) && (isBare || statements.length <= 1)) return true;
  if (statements.length === 0) return hasHeading && (isBare || main.blocks.length === 1);
  const signs = [
    hasHeading || OUTAGE.cause.test(text),
    OUTAGE.siteIsDown.test(text),
    OUTAGE.comeBack.test(text),
    isBare && OUTAGE.withoutSubject.test(statements[0] ?? ""),
  ];
  return signs.filter(Boolean).length >= 2;
}

/** The menu of a frameset, whose links open in another frame, a server's list of a folder, or a wiki's redirect. */
export function isNavigation(evidence: PageEvidence): boolean {
  const { document, blocks, url, statedTitle } = evidence;
  if (evidence.isRedirectStub) return true;
  if (isStartAddress(url)) return false;
  if (NAVIGATION.folderTitle.test(statedTitle)) return true;
  const links = [...document.all("a"), ...document.all("area")].filter(({ attribs }) => attribs.href);
  const unlinked = blocks.reduce((sum, { text, linked }) => sum + text.length * (1 - linked), 0);
  if (links.length < 2 || unlinked > MAX_LENGTH.besideLinks + 3 * links.length) return false;
  const common = document.all("base").find(({ attribs }) => attribs.target)?.attribs.target;
  const framed = links.filter(({ attribs }) => NAVIGATION.frameName.test(attribs.target ?? common ?? ""));
  return framed.length > links.length / 2 || NAVIGATION.title.test(statedTitle);
}
