import { type DataFolder, gzipSections } from "../data-folder.ts";
import { DATE_UNIT, type DatesFile, encodeDates } from "../dates.ts";
import type { Manifest } from "../manifest.ts";

/** What the rough dates may add to every first search. */
const ROUGH_BYTES = 4000;

export function writeDates(folder: DataFolder, dates: number[]): Manifest["years"] {
  const known = Uint32Array.from(new Set(dates)).filter(Boolean).sort();
  if (known.length === 0) return undefined;
  const encodings = Object.values(DATE_UNIT).map((unit) => encodeDates(dates, unit));
  const rough = encodings.find((sections) => gzipSections(sections).length <= ROUGH_BYTES) ?? encodings.at(-1);
  folder.write("dates" satisfies DatesFile, encodings[0] ?? []);
  folder.write("rough-dates" satisfies DatesFile, rough ?? []);
  const yearOf = (date = 0): number => Math.floor(date / DATE_UNIT.year);
  return [yearOf(known[0]), yearOf(known.at(-1))];
}
