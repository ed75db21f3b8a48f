import { type Element, isTag } from "domhandler";
import { isHidden } from "./flow.ts";

const MARGIN = /sidebar|widget|modal|dropdown|popup|related|cloud|menu|navbar|^(?:header|footer) /i;
const CONTENT = /(?:entry|post|article)-content/;

/** Where an element without text of its own stands, by the nearest element around it that tells. */
export function placeOfElement(element: Element): "content" | "margin" | undefined {
  let isInFrame = false;
  for (let { parent } = element; parent && isTag(parent) && parent.name !== "body"; parent = parent.parent) {
    const { name, attribs } = parent;
    const names = `${attribs.id ?? ""} ${attribs.class ?? ""}`;
    if (name === "main" || name === "article" || CONTENT.test(names)) return "content";
    if (/^(?:aside|nav|dialog)$/.test(name) || MARGIN.test(names) || isHidden(attribs)) return "margin";
    // An article has a header and a footer too.
    isInFrame ||= name === "header" || name === "footer";
  }
  return isInFrame ? "margin" : undefined;
}
