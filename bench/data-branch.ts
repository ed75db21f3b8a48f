/**
 * What git sends to the data branch for a first crawl, and for a week in which no page changed.
 * Takes a data folder that holds a crawl, and leaves it as it is: node bench/data-branch.ts DATA
 */
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measure } from "../pipeline/publish/hosting.ts";
import { openStore } from "../pipeline/store/store.ts";
import { counted, duration, size } from "../pipeline/text.ts";
import { countingRemote, passUnchangedWeek } from "../test/operating/unchanged-week.ts";

const [data] = process.argv.slice(2);
if (!data) throw new Error("Name a data folder that holds a crawl.");

using scratch = mkdtempDisposableSync(join(tmpdir(), "findling-bench-"));
const store = openStore(join(scratch.path, "data"));
// Reading and writing each site brings an older format up to date, as its next crawl would.
const given = openStore(data);
for (const id of given.ids()) store.write(id, given.read(id));
const pages = store.ids().reduce((sum, id) => sum + store.summary(id).indexed, 0);
console.log(
  `${counted(pages, "page")} of ${counted(store.ids().length, "site")}, ${size(measure([store.folder]).bytes)}`,
);

const remote = await countingRemote(scratch.path);
const first = await remote.push(store, () => {});
console.log(`First push: ${size(first.bytes)} in ${duration(first.ms)}`);
const second = await remote.push(store, () => passUnchangedWeek(store));
const share = (second.bytes / first.bytes).toFixed(3);
console.log(`Unchanged week: ${size(second.bytes)} in ${duration(second.ms)}, ${share} of the first`);
