import type { Program } from "../../runtime/program";
import type { Sandbox, TracedCheck, TracedReport } from "../../sandbox/jobs";

/**
 * Check, with all the schedules of each gauntlet in the place of its first few. With `only`, the
 * long run is spared unless the verdict of that name hangs on it.
 */
export async function checkInFull(
  sandbox: Sandbox,
  program: Program,
  only?: string,
): Promise<TracedReport> {
  const report = await sandbox.check(program);
  const undecided = ({ name, gauntlet, failure }: TracedCheck) =>
    gauntlet && !failure && (only ?? name).normalize() === name.normalize();
  if (!report.results.some(undecided)) return report;
  const { failure, results } = await sandbox.gauntlet(program);
  const inFull = (quick: TracedCheck) => (quick.gauntlet && results.shift()) || quick;
  return { failure, results: report.results.map(inFull) };
}
