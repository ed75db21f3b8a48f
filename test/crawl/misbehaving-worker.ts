/** The real worker, except that three addresses make it hang, fill its memory or throw. */
import work, { type Job } from "../../pipeline/read/worker.ts";

const MEGABYTES = 700;

export default function misbehave(job: Job): unknown {
  const result = work(job);
  if (job.task.url.endsWith("/bug")) throw new TypeError("a slip of ours");
  // Neither goes on for ever, so that without its limit the page is indexed and the test fails.
  if (job.task.url.endsWith("/slow")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12_000);
  if (!job.task.url.endsWith("/greedy")) return result;
  const hoard = Array.from({ length: MEGABYTES }, () => new Array(131_072).fill(0.5));
  return hoard.length > 0 && result;
}
