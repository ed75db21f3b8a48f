/** What goes into the decision on a page, and what comes out of it. */
import type { Privileges } from "../registry/privileges.ts";
import type { Entry, PageRecord, SiteState } from "../store/types.ts";
import type { Arrival } from "./follow.ts";
import type { Node } from "./graph.ts";
import type { Failure } from "./health.ts";
import type { RecordView } from "./records.ts";

/** What may be kept of a page's links. `addresses` maps each permitted link to the spelling that is stored. */
export type PermittedLinks = {
  addresses: Map<string, string>;
  feeds: string[];
  outbound: string[];
  hiddenBy: string[];
};

export type Observation = {
  arrival: Arrival;
  /** Where its canonical led. */
  canonicalTarget?: Arrival;
  /** The keys of the pages whose canonicals led here. */
  waiting: string[];
  links?: PermittedLinks;
  /** For the start page: its canonical lies on another host, and redirects back to the site. */
  canonicalLeadsBack: boolean;
  /** For a start page that answers 403: so does robots.txt. */
  robotsForbidden: boolean;
  now: number;
};

/** What is known of the site before the decision. */
export type Knowledge = {
  records: RecordView;
  privileges: Privileges;
  nodeOf: (address: string) => Readonly<Node>;
  isStartPage: (address: string) => boolean;
  /** The hash of a host that canonicals name by mistake. */
  formerHost?: string;
};

export type PageDecision = {
  record?: PageRecord;
  /** What was read of the page, whether or not it is indexed. */
  content?: Entry;
};

export type Decision = PageDecision & {
  failure?: Failure;
  /** The record of the address that was asked for, where that leads to another page. */
  redirect?: PageRecord;
  /** The owner has said that the page is to stay out, which counts at once. */
  isOwnersWord?: boolean;
  state?: Partial<SiteState>;
};
