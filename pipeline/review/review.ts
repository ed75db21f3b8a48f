/** Reviews the difference between two data folders as one person's pull request. All authority comes from the base. */
import { lstatSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import type { Claimant } from "../policy/proof-text.ts";
import { imageProblems, type NamedImage, namedImages } from "../publish/images.ts";
import { formatProblem, type Problem } from "../registry/problems.ts";
import { configFile, type Reading } from "../registry/registry.ts";
import { counted } from "../text.ts";
import { assess } from "./assess.ts";
import { changesBetween, type FileChange, newProblems, touchesMistakes } from "./changes.ts";
import { checkProofs, describeSuggestions } from "./control.ts";
import { removalNotes } from "./removal-notes.ts";
import { createSiteChecks, type SiteAccess, type SiteChecks } from "./site-checks.ts";
import type { Remark, Review } from "./types.ts";
import { readData, textProblems } from "./validate.ts";

export type ReviewOptions = SiteAccess & {
  dataDir: string;
  baseDir: string;
  authorId: Claimant;
  /** Where the caller asks the same sites, one client has to keep the pace for both. */
  checks?: SiteChecks;
  /** Treats a maintainer like anyone else. */
  asStranger?: boolean;
  /** Findling itself made the changes: their images are not decoded again, and no note compares them with the store. */
  isOwnWork?: boolean;
  /** Every path that the request changes, from the root of the repository. */
  changedFiles?: string[];
};

/** Where the data folder is in the repository. */
const DATA = "data";
const MAX_CHANGED_FILES = 1000;
const NOT_PLAIN = "is a symbolic link or a special file. Put the file or folder itself here.";
const UNSEEN_CHANGE =
  "Only a maintainer changes a file's mode, a submodule or what a crawl wrote, and the content shows no other change.";
const OUTSIDE_DATA = `A request that changes ${DATA}/ may change nothing else, and this file is outside it. Send it in a request of its own.`;

const refused = (problem: Problem): Remark => ({ ...problem, kind: "refused" });
const isRefusal = ({ kind }: Remark): boolean => kind === "refused";
const isData = (path: string): boolean => path === DATA || path.startsWith(`${DATA}/`);

/** The images that are new or newly named, and those that wait in a media folder to be named. */
async function checkImages(head: Reading, changes: FileChange[]): Promise<Remark[]> {
  const files = new Set(changes.map(({ path }) => join(head.dataDir, path)));
  const named = namedImages(head);
  const paths = new Set(named.map(({ source }) => source));
  const waiting = changes.flatMap(({ path, kind }): NamedImage[] => {
    const file = join(head.dataDir, path);
    const isImage = kind !== "deleted" && /^media\/[^/]+\/[^/]+\.(png|jpe?g|webp)$/i.test(path);
    return isImage && !paths.has(file) ? [{ source: file, shape: "header", file }] : [];
  });
  const touched = named.filter(({ source, file }) => files.has(source) || files.has(file));
  return (await imageProblems([...touched, ...waiting])).map(refused);
}

/** What rules out a stranger's request whatever its files say. */
function checkExtent({ dataDir, changedFiles = [] }: ReviewOptions, changes: FileChange[]): Remark[] {
  if (changes.length > MAX_CHANGED_FILES) {
    const message = `The request changes ${changes.length} files, and the limit is ${MAX_CHANGED_FILES}. Split it.`;
    return [refused({ file: dataDir, message })];
  }
  const seen = new Set(changes.map(({ path }) => `${DATA}/${path}`));
  const unseen = changedFiles.filter((file) => !seen.has(file));
  return unseen.map((file) => refused({ file, message: isData(file) ? UNSEEN_CHANGE : OUTSIDE_DATA }));
}

async function judge(options: ReviewOptions): Promise<Remark[]> {
  const { dataDir, baseDir, authorId, changedFiles = [] } = options;
  if (lstatSync(dataDir, { throwIfNoEntry: false })?.isDirectory() === false) {
    return [refused({ file: dataDir, message: NOT_PLAIN })];
  }
  const changes = changesBetween(baseDir, dataDir);
  if (changes.length === 0 && !changedFiles.some(isData)) {
    return [{ file: dataDir, kind: "accepted", message: "No data changes, so there is nothing to review here." }];
  }
  const special = changes.filter((change) => change.special);
  if (special.length > 0) return special.map(({ path }) => refused({ file: join(dataDir, path), message: NOT_PLAIN }));

  const { config, ...base } = readData(baseDir);
  const isMaintainer = !options.asStranger && config?.maintainers.some((id) => id === authorId);
  const tooWide = isMaintainer ? [] : checkExtent(options, changes);
  if (config && tooWide.length > 0) return tooWide;

  const head = readData(dataDir);
  if (!config || (!isMaintainer && touchesMistakes(base, head, changes))) {
    const message = config
      ? "The base has mistakes, which a maintainer has to mend first:"
      : "The base has no usable config, so it names no maintainer and takes no requests. The operator commits one directly:";
    const details = base.problems.slice(0, 5).map(formatProblem);
    return [{ ...refused({ file: config ? dataDir : configFile(dataDir), message }), details }];
  }
  const imageRemarks = async (): Promise<Remark[]> => (options.isOwnWork ? [] : checkImages(head, changes));
  const changed = new Set(changes.map(({ path }) => join(dataDir, path)));
  const made = head.removals.filter(({ file }) => changed.has(file));
  const notes = options.isOwnWork ? [] : removalNotes(made, base);
  if (isMaintainer) {
    const problems = [...[...head.problems, ...(await textProblems(head))].map(refused), ...(await imageRemarks())];
    const message = `The author, ${authorId}, is a maintainer. Found no mistake in ${counted(changes.length, "changed file")}.`;
    return problems.length > 0 ? problems : [{ file: dataDir, kind: "accepted", message }, ...notes];
  }
  const problems = newProblems(base, head);
  if (problems.length > 0) return problems.map(refused);

  const assessment = assess(changes, { base: { ...base, config }, head: { ...head, config } }, authorId);
  await using own = createSiteChecks(assessment.base, authorId, options);
  const checks = options.checks ?? own;
  const seen = await Promise.all([
    describeSuggestions(assessment.suggestions, checks),
    checkProofs(assessment, checks),
  ]);
  const remarks = [...assessment.remarks, ...notes, ...seen.flat()];
  // An image is decoded only for someone who may supply it.
  return remarks.some(isRefusal) ? remarks : [...remarks, ...(await imageRemarks())];
}

export async function review(options: ReviewOptions): Promise<Review> {
  const [dataDir, baseDir] = [resolve(options.dataDir), resolve(options.baseDir)];
  const inRepository = (text: string): string =>
    [dataDir, baseDir].reduce((rest, folder) => rest.replaceAll(folder + sep, `${DATA}/`), text);
  const pathOf = (file: string): string =>
    isAbsolute(file) ? (file === dataDir ? DATA : inRepository(file).replaceAll(sep, "/")) : file;
  const remarks = (await judge({ ...options, dataDir, baseDir })).map((remark) => ({
    ...remark,
    file: pathOf(remark.file),
    message: inRepository(remark.message),
    details: remark.details?.map(inRepository),
  }));
  return { accepted: !remarks.some(isRefusal), remarks };
}
