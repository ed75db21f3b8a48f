/** Reads real pages as the crawler would, once, and keeps their entries in a file. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { SHOW } from "../../pipeline/policy/limits.ts";
import { readPage } from "../../pipeline/read/page.ts";
import type { Entry } from "../../pipeline/store/types.ts";
import { htmlFiles } from "../speed/corpus.ts";

export type RealPage = { name: string; entry: Entry };

const REAL_PAGES = 17_000;

function readRealPage(file: string): RealPage[] {
  const name = basename(file).replace(/[^\w.-]/g, "-");
  const task = { bytes: readFileSync(file), url: `http://real.example/${name}`, bot: "Findling", directives: {} };
  const { entry, obstacle, refresh } = readPage({ ...task, excerptLength: SHOW.excerptLength });
  return obstacle || refresh ? [] : [{ name, entry }];
}

/** Pages at even steps from all the folders. */
export function realPages(folders: string[], keptIn: string): RealPage[] {
  if (!existsSync(keptIn)) {
    const files = folders.flatMap(htmlFiles);
    const length = Math.min(files.length, REAL_PAGES);
    const chosen = Array.from({ length }, (_, at) => files[Math.floor((at * files.length) / length)] as string);
    writeFileSync(keptIn, JSON.stringify(chosen.flatMap(readRealPage)));
  }
  return JSON.parse(readFileSync(keptIn, "utf8"));
}
