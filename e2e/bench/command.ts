import { spawnSync } from "node:child_process";
import { BIN } from "../support/course";
import { interleave, median } from "./measure";

export interface Cost {
  ms: number;
  /** The process's peak resident memory, threads included. */
  MB: number;
}

const REPORT_MEMORY = `data:text/javascript,
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** Runs Node to its end, which must be a good one. */
export async function node(...args: string[]): Promise<Cost> {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${output[1]}${output[2]}`);
  return { ms, MB: Number(output[3]) / 1024 };
}

export const command = (...args: string[]) => node(BIN, ...args);

/** The median costs of two commands, run in turns. */
export async function costsOf(
  rounds: number,
  sides: Record<"ours" | "baseline", () => Promise<Cost>>,
) {
  const { ours, baseline } = await interleave(rounds, sides);
  const figures = <Unit extends keyof Cost>(unit: Unit) => ({
    unit,
    ours: median(ours.map((cost) => cost[unit])),
    baseline: median(baseline.map((cost) => cost[unit])),
  });
  return { time: figures("ms"), memory: figures("MB") };
}
