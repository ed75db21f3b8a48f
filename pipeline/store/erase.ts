export { eraseUnlessCrawling } from "../removal/erase.ts";
