import type { GauntletOutcome } from "../../runtime/gauntlet/outcome";
import type { CheckReport, CheckResult } from "../../runtime/program";

const count = (n: number) => n.toLocaleString("en");

export function tally({ passed, total }: GauntletOutcome): string {
  return `${count(passed)} of ${count(total)} schedules`;
}

export function verdictOf({ failure, gauntlet }: CheckResult): string {
  if (!gauntlet) return failure?.message ?? "";
  if (!failure) return `held on ${tally(gauntlet)}.`;
  return `broke on schedule ${count(gauntlet.passed + 1)}. The shortest that still fails:`;
}

export function speakGauntlet(report: CheckReport, progress?: GauntletOutcome): string {
  const failures = [report.failure, ...report.results.map(({ failure }) => failure)];
  if (failures.some((failure) => failure?.kind === "stopped")) {
    return progress ? `Stopped after ${tally(progress)}.` : "Stopped.";
  }
  const verdicts = report.results.map((result) =>
    [`${result.name}:`, verdictOf(result), result.gauntlet?.broken?.schedule].join(" "),
  );
  return report.failure?.message ?? (verdicts.join(" ") || "These checks hold no gauntlet.");
}
