/** What a worker thread of the build can be asked to do. */
export { writeWordLists } from "../word-lists.ts";
export { writeParts } from "./parts.ts";
export { writeSeries } from "./series.ts";
