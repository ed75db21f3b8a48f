import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

type Label = { url: string; file: string; with: string[]; without: string[]; title?: string; date?: string };
export type LabelledPage = Label & { bytes: Buffer; heldOut: boolean };

/** Reads `labels.json` and the `pages/` beside it, from a folder or a tar archive. */
export function readDataset(path: string): LabelledPage[] {
  if (statSync(path).isDirectory()) return readFolder(path);
  const folder = mkdtempSync(join(tmpdir(), "findling-extraction-"));
  try {
    execFileSync("tar", ["-xf", path, "-C", folder]);
    return readFolder(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function readFolder(folder: string): LabelledPage[] {
  const [found] = globSync("{,*/}labels.json", { cwd: folder });
  if (!found) throw new Error(`${folder} holds no labels.json.`);
  const labels: Label[] = JSON.parse(readFileSync(join(folder, found), "utf8"));
  return labels.map((label, index) => ({
    ...label,
    url: URL.parse(label.url)?.href ?? `https://unknown.example/${label.file}`,
    bytes: readFileSync(join(folder, dirname(found), "pages", label.file)),
    // Rules are never tuned on these.
    heldOut: index % 3 === 2,
  }));
}
