/** Runs a command and measures it together with every process that it starts. It reads Linux's /proc. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { freemem } from "node:os";
import { fileURLToPath } from "node:url";

/** `stopped`: it was ended before it could use up the machine's memory. */
export type Cost = { seconds: number; cpuSeconds: number; peakBytes: number; stdout: string; stopped: boolean };

const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 50;
const FINDLING = fileURLToPath(new URL("../../bin/findling.js", import.meta.url));

/** A process may end between two looks at it. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const proc = (path: string): string => orNothing(() => readFileSync(`/proc/${path}`, "latin1")) ?? "";

function family(pid: string): string[] {
  const threads = orNothing(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return [
    pid,
    ...threads.flatMap((thread) => proc(`${pid}/task/${thread}/children`).split(" ").filter(Boolean)).flatMap(family),
  ];
}

/** The process's own time, or that of its children that have ended. */
function cpuSecondsOf(pid: string, whose: "own" | "children"): number {
  const fields = proc(`${pid}/stat`)
    .replace(/^.*\) /s, "")
    .split(" ");
  const first = whose === "own" ? 11 : 13;
  return (Number(fields[first]) + Number(fields[first + 1])) / TICKS_PER_SECOND || 0;
}

export async function measure(command: string, args: string[], cwd?: string): Promise<Cost> {
  const [started, cpuBefore, memoryLimit] = [performance.now(), cpuSecondsOf("self", "children"), 0.85 * freemem()];
  const child = spawn(command, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr] = [child.stdout.toArray(), child.stderr.toArray()];
  const sampledCpu = new Map<string, number>();
  let [peakBytes, stopped] = [0, false];
  const sampler = setInterval(() => {
    const pids = family(String(child.pid));
    const bytes = pids.reduce(
      (sum, pid) => sum + 1024 * Number(/VmRSS:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0),
      0,
    );
    peakBytes = Math.max(peakBytes, bytes);
    for (const pid of pids) sampledCpu.set(pid, Math.max(sampledCpu.get(pid) ?? 0, cpuSecondsOf(pid, "own")));
    stopped ||= bytes > memoryLimit;
    if (stopped) for (const pid of pids) orNothing(() => process.kill(Number(pid), "SIGKILL"));
  }, SAMPLE_MS);
  const [status] = await once(child, "close");
  clearInterval(sampler);
  if (status !== 0 && !stopped)
    throw new Error(`${command} ${args.join(" ")} failed:\n${(await stderr).join("").slice(-2000)}`);
  // The exact figure leaves out a grandchild that nobody waited for, and the samples miss the last moment.
  const cpuSeconds = Math.max(
    cpuSecondsOf("self", "children") - cpuBefore,
    sampledCpu.values().reduce((a, b) => a + b, 0),
  );
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds,
    peakBytes,
    stdout: (await stdout).join(""),
    stopped,
  };
}

export function findling(args: string[], cwd: string, program: string = FINDLING): Promise<Cost> {
  return measure(process.execPath, [program, ...args], cwd);
}
