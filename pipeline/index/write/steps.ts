/** What a worker thread of the build can be asked to do. */
export { writeParts } from "./parts.ts";
export { writeSeries } from "./series.ts";
