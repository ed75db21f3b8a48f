import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { measure as measureFolders } from "../../pipeline/publish/hosting.ts";
import { findling, measure } from "./process.ts";
import { row } from "./table.ts";
import { addHost, serveWeb } from "./web.ts";

const PAGEFIND = fileURLToPath(new URL("../../node_modules/pagefind/lib/runner/bin.cjs", import.meta.url));

export async function benchBuild(
  folder: string,
  { hasTargets, isLargest }: { hasTargets: boolean; isLargest: boolean },
): Promise<void> {
  for (const name of ["dist", "stock-site"]) rmSync(join(folder, name), { recursive: true, force: true });
  const ours = await findling(["build"], folder);
  const stock = await measure(
    process.execPath,
    [PAGEFIND, "--site", "stock", "--output-path", "stock-site/pagefind"],
    folder,
  );
  const name = stock.stopped ? "stock Pagefind, stopped for lack of memory" : "stock Pagefind";
  const target = hasTargets ? 0.5 : undefined;
  const built = measureFolders([join(folder, "dist")]);
  const stockSize = stock.stopped ? undefined : measureFolders([join(folder, "stock-site")]);

  row({
    measure: "Pages in the index",
    unit: "",
    ours: Number(/([\d,]+) pages/.exec(ours.stdout)?.[1]?.replaceAll(",", "")),
  });
  row({ measure: "Build, time", unit: "s", ours: ours.seconds, peer: { name, value: stock.seconds }, target });
  row({
    measure: "Build, peak memory",
    unit: "MB",
    ours: ours.peakBytes / 1e6,
    peer: { name, value: stock.peakBytes / 1e6 },
    target,
  });
  row({
    measure: "Build, output",
    unit: "MB",
    ours: built.bytes / 1e6,
    peer: stockSize && { name, value: stockSize.bytes / 1e6 },
    target: stockSize && target,
  });
  row({ measure: "Build, files", unit: "", ours: built.files, target: isLargest ? 20_000 : undefined });
  if (!isLargest) return;
  row({ measure: "Build, time", unit: "s", ours: ours.seconds, target: 300 });
  row({ measure: "Build, peak memory", unit: "MB", ours: ours.peakBytes / 1e6, target: 4000 });
  row({ measure: "Build, output", unit: "MB", ours: built.bytes / 1e6, target: 300 });
}

/** On a copy of the data, since two of the commands change it. */
export async function benchCommands(folder: string): Promise<void> {
  const copy = join(folder, "copy");
  rmSync(copy, { recursive: true, force: true });
  addHost(copy, "new.example", new Map(), { tag: "new" });
  rmSync(join(copy, "data"), { recursive: true });
  cpSync(join(folder, "data"), join(copy, "data"), { recursive: true });
  using web = await serveWeb(copy);
  const commands = [
    ["check"],
    ["report"],
    ["candidates"],
    ["search", "--out", "../dist", "read a file"],
    ["add", "http://new.example/", "--connect-to", web.address],
    ["remove", "http://h7.example/"],
  ];
  for (const args of commands)
    row({ measure: `\`${args[0]}\``, unit: "s", ours: (await findling(args, copy)).seconds });
  rmSync(copy, { recursive: true });
}
