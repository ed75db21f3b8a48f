/** What addresses have in common that one piece of software made for one purpose. All take a `pageKey`. */
import { unescape as decode } from "node:querystring";

const withoutNumbers = (text: string): string => text.replace(/\d+/g, "0");

/** Equal for addresses that differ only in numbers and in the values of parameters. */
export function seriesOf(key: string): string {
  return withoutNumbers(key.replace(/=[^&]*/g, ""));
}

/**
 * The families that an address belongs to: its series, that series with one parameter fixed (`do=login`), and the
 * folder or wiki namespace that it lies in, together with its ending.
 */
export function shapesOf(key: string): string[] {
  const series = seriesOf(key);
  const [path = "", query] = key.split("?", 2);
  if (query !== undefined)
    return [series, ...(query.includes("&") ? query.split("&") : []).map((pair) => `${series} ${pair}`)];
  const [, folder = "", namespace = "", name = ""] = /^[^/]*(.*\/)([^/:]*:)?([^/]+)\/?$/.exec(path) ?? [];
  const ending = /\.(?!html?$|php$)[a-z]{1,4}$/i.exec(name)?.[0] ?? "";
  const family = withoutNumbers(`${folder}${namespace}*${ending}`);
  // The top folder holds pages of every kind.
  return family.length > "/*".length ? [series, family] : [series];
}

/** The words and numbers of an address, each with a space before and after it. */
function spaced(text: string): string {
  const words = decode(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words ? ` ${words.join(" ")} ` : "";
}

/** What tells a page from its neighbours: the value of its longest parameter, else its last path segment. */
function nameOf(key: string): string {
  const [path = "", query] = key.split("?", 2);
  const values = query?.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const segment = /\/([^/]+?)(\.\w{3,4})?\/?$/.exec(path)?.[1];
  return spaced(values?.sort((a, b) => b.length - a.length)[0] ?? segment ?? "");
}

/**
 * For an address that is made from the name of the page that links to it, as `/login?returnto=Rathaus` is on
 * `/wiki/Rathaus`: the address with a star for that name.
 */
export function templateOf(key: string, linkingKey: string): string | undefined {
  const [address, name] = [spaced(key.slice(key.indexOf("/"))), nameOf(linkingKey)];
  const at = name ? address.lastIndexOf(name) : -1;
  if (at < 0) return undefined;
  const [before, after] = [address.slice(0, at), address.slice(at + name.length)];
  // Below a dated post lie only its attachments, whatever they are called.
  const isBelowPost = /^ \d{4} \d\d/.test(before) && key.startsWith(linkingKey) && !key.includes("?");
  return withoutNumbers(`${before} * ${isBelowPost ? "*" : after}`);
}
