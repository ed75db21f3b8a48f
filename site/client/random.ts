import { pageSettings } from "./dom.ts";

export type RandomSettings = { urls: string[] };

const { urls } = pageSettings<RandomSettings>();
const url = urls[Math.floor(Math.random() * urls.length)];
// Replacing keeps this page out of the history, so that Back does not forward again.
if (url) location.replace(url);
