/** The benchmark's output: a row of Markdown per measure, as soon as it is known. */
import { availableParallelism, machine, totalmem } from "node:os";

export type Unit = "ms" | "s" | "MB" | "";

export type Row = {
  measure: string;
  unit: Unit;
  ours: number;
  peer?: { name: string; value: number };
  /** The most that `ours` may be: as a share of the peer's value, or else in the unit. */
  target?: number;
};

const figure = (value: number, unit: Unit): string =>
  `${value.toLocaleString("en", value >= 100 || unit === "" ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })} ${unit}`.trim();

export function describeMachine(): string {
  return `${availableParallelism()} cores (${machine()}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
}

export function heading(text: string): void {
  console.log(`\n### ${text}\n\n| Measure | Findling | Compared with | Ratio | Target |\n|---|--:|--:|--:|---|`);
}

export function row({ measure, unit, ours, peer, target }: Row): void {
  const ratio = peer && ours / peer.value;
  const limit = target === undefined ? "" : peer ? target.toFixed(2) : figure(target, unit);
  const verdict = target === undefined ? "" : `${limit}: ${(ratio ?? ours) <= target ? "met" : "**missed**"}`;
  const compared = peer ? `${peer.name}, ${figure(peer.value, unit)}` : "";
  console.log(`| ${[measure, figure(ours, unit), compared, ratio?.toFixed(2) ?? "", verdict].join(" | ")} |`);
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}
