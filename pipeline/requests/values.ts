/** From the lines of a request to its checked values. The form checks its answers with this too: no `node:` imports. */
import { parseAddress } from "../policy/address.ts";
import { SHOW } from "../policy/limits.ts";
import { siteSchema } from "../registry/schemas.ts";
import {
  type CodedFault,
  hasPublicName,
  type OwnerRequest,
  type RequestKey,
  type RequestLine,
  type RequestTask,
  type SiteEdits,
  type ValueFaultCode,
} from "./request.ts";

export type ValueFault = CodedFault<ValueFaultCode> & { key: RequestKey };

const EDITED_KEYS = ["name", "description", "tags", "excerptLength", "aiSummaries"] as const;

export function readValues(task: RequestTask, lines: RequestLine[]): { request: OwnerRequest; faults: ValueFault[] } {
  const faults: ValueFault[] = [];
  const all = (key: RequestKey): string[] => lines.filter(([name]) => name === key).map(([, value]) => value);

  function webAddress(key: RequestKey, value: string, isFile = false): string | undefined {
    // A bare file name such as logo.png would pass for a domain.
    const url = isFile && !value.includes("/") ? undefined : parseAddress(value);
    if (url && !url.port && hasPublicName(url)) return url.href;
    faults.push({ code: "notAddress", key, value });
    return undefined;
  }

  function siteAddress(key: RequestKey, value: string): string | undefined {
    const address = webAddress(key, value);
    const url = address && siteSchema.shape.url.safeParse(address).data;
    if (address && !url) faults.push({ code: "notSite", key, value });
    return url;
  }

  /** Judged by the rule for `field` in a site's file. */
  function fieldValue(field: keyof SiteEdits | "exclude", key: RequestKey, typed: string | string[]): unknown {
    const { data, error } = siteSchema.shape[field].safeParse(typed);
    const [issue] = error?.issues ?? [];
    if (!issue) return data;
    const value = Array.isArray(typed) ? typed[Number(issue.path[0])] : typed;
    if (field === "excerptLength") faults.push({ code: "notNumber", key, value, most: SHOW.ownerExcerptLength });
    else if (field === "aiSummaries") faults.push({ code: "notYesOrNo", key, value });
    else if (issue.code !== "too_big") faults.push({ code: "invisible", key });
    else faults.push({ code: value === undefined ? "tooMany" : "tooLong", key, value, most: Number(issue.maximum) });
    return undefined;
  }

  function patterns(key: "exclude" | "include"): string[] {
    const typed = [...new Set(all(key))];
    const value = typed.find((pattern) => !/^[/*]/.test(pattern));
    if (value === undefined) return (fieldValue("exclude", key, typed) as string[] | undefined) ?? [];
    faults.push({ code: "notPattern", key, value });
    return [];
  }

  const [[site = ""], [page], [url]] = [all("site"), all("page"), all("url")];
  const address = page === undefined ? siteAddress("site", site) : webAddress("page", page);
  const edits: Record<string, unknown> = url === undefined ? {} : { url: siteAddress("url", url) };
  for (const key of EDITED_KEYS) {
    for (const value of all(key)) {
      const typed = key === "tags" ? value.split(/\s*[,;]\s*/).filter(Boolean) : value;
      edits[key] = value === "" ? null : fieldValue(key, key, typed);
    }
  }
  const images: OwnerRequest["images"] = {};
  for (const key of ["logo", "header"] as const) {
    for (const value of all(key)) images[key] = value === "" ? null : webAddress(key, value, true);
  }
  const [exclude, include] = [patterns("exclude"), patterns("include")];
  return {
    request: { task, address: address ?? "", isPage: page !== undefined, edits, exclude, include, images },
    faults,
  };
}
