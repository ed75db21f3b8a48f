/** Options that several commands take. */
import { InvalidArgumentError, Option } from "commander";
import { HOUR, MINUTE, SECOND } from "../policy/limits.ts";

export type DataOption = { data: string };

const UNITS: Record<string, number> = { h: HOUR, m: MINUTE, min: MINUTE, s: SECOND };
const MAX_DURATION = 500 * HOUR;

export const outOption = new Option("--out <dir>", "the folder of the built site").default("./dist");

export const siteOption = new Option("--site <id>", "only this site; may be repeated").argParser(
  (id, ids: string[] = []) => [...ids, id.normalize("NFC")],
);

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

export const portOption = new Option("--port <port>", "the port to serve on (default: 4321, or a free one)").argParser(
  wholeNumber(0, 65535),
);

export function parseDuration(text: string): number {
  let ms = 0;
  const rest = text.toLowerCase().replace(/(\d+(?:[.,]\d+)?) ?(h|min|m|s)/g, (_, amount: string, unit: string) => {
    ms += Number(amount.replace(",", ".")) * (UNITS[unit] ?? 0);
    return "";
  });
  if (rest.trim() || ms <= 0 || ms > MAX_DURATION)
    throw new InvalidArgumentError("Expected a time with its unit, such as 5h, 1h30m or 90s.");
  return ms;
}
