export { hashText } from "../policy/fnv.ts";
