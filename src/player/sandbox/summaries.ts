import type { CheckReport, Failure } from "../../runtime/program";
import type { TracedRun } from "../../sandbox/jobs";

/** More than this is better read in the console, at the listener's own pace. */
const MOST_SPOKEN = 300;

/** Such a failure says nothing on whether the code is right. */
export function isUnfinished({ kind }: Failure): boolean {
  return kind === "stopped" || kind === "watchdog";
}

export function headline({ failure, results }: CheckReport): string {
  const failures = [failure, ...results.map((result) => result.failure)];
  if (failures.some((one) => one?.kind === "stopped")) return "Stopped before the checks finished";
  if (failure) return results.length > 0 ? "The checks did not finish" : "No check could run";
  const passed = results.filter((result) => !result.failure).length;
  if (results.length === 0) return "There are no checks to run";
  if (results.length === 1) return passed ? "The check passed" : "The check did not pass";
  if (passed === results.length) return `All ${passed} checks passed`;
  return `${passed} of ${results.length} checks passed`;
}

export function speakReport(report: CheckReport): string {
  const failed = report.results.find(({ failure }) => failure);
  const cause = (report.failure ?? failed?.failure)?.message.slice(0, MOST_SPOKEN);
  return [headline(report), failed?.name, cause].filter(Boolean).join(". ");
}

export function speakRun({ failure, exitCode, trace }: TracedRun): string {
  if (failure) return failure.message.slice(0, MOST_SPOKEN);
  const ending = exitCode === 0 ? "finished." : `ended with exit code ${exitCode}.`;
  let printed = "";
  for (const event of trace) {
    if (event.type === "output") printed += event.text;
    if (printed.length > MOST_SPOKEN) return `${ending} Its output is in the console.`;
  }
  return `${ending} It printed${printed ? `: ${printed}` : " nothing."}`;
}
