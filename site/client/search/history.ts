export { writeAddress } from "../history.ts";
