import type { Failure, Program } from "../program";

export interface GauntletProgress {
  name: string;
  /** Schedules passed so far, of `total`. */
  passed: number;
  total: number;
  /** One has failed, and shorter ones are being tried. */
  shrinking: boolean;
}

/** What a gauntlet adds to the result of a check. */
export interface GauntletOutcome extends Pick<GauntletProgress, "passed" | "total"> {
  /** The shortest schedule that fails, in words, and what went wrong on it. The failure has both. */
  broken?: { schedule: string; message: string };
}

export function withSchedule(schedule: string, failure: Failure): Failure {
  return { ...failure, message: `With ${schedule}:\n${failure.message}` };
}

/** Tells without running any code, so that the page can offer its button at once. */
export function hasGauntlet({ files, checks }: Program): boolean {
  const imported = /\bimport\s*\{[^}]*\bgauntlet\b[^}]*\}\s*from\s*["']harness-school["']/;
  const called = /\.gauntlet\s*\(/;
  const sources = Object.entries(files).filter(([name]) => name !== "main.ts");
  return checks.length > 0 && sources.some(([, code]) => imported.test(code) || called.test(code));
}
