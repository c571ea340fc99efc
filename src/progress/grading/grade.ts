import type { Sandbox } from "../../sandbox/jobs";
import { counted, type Answer, type Row } from "./sheet";
import { programWith, verdictOf } from "./verdict";

export interface Grading {
  sandbox: Pick<Sandbox, "check">;
  /** Asked again after each round, so rows may be added meanwhile. */
  rows(): Row[];
  /** How many answers are run at once. */
  lanes: number;
  signal: AbortSignal;
  onVerdict(): void;
}

/**
 * Gives each cell its verdict. Where the sandbox itself breaks down, the answer stays ungraded and
 * the rest go on; the errors are returned.
 */
export async function grade(grading: Grading): Promise<unknown[]> {
  const { sandbox, rows, lanes, signal, onVerdict } = grading;
  const breakdowns = new Map<Answer, unknown>();
  /** Learners with an endless loop go last, so that a file full of them holds nobody up. */
  const slow = new Set<Row>();

  async function judge(answer: Answer, row: Row, alone: boolean): Promise<void> {
    try {
      const report = await sandbox.check(programWith(answer.exercise, answer.code), { signal });
      if (signal.aborted) return;
      answer.verdict = verdictOf(report);
      const unfinished = answer.verdict.outcome === "unfinished";
      // Code that fills memory or the processor can take its neighbours down with it.
      answer.doubtful = unfinished && !alone;
      if (unfinished) slow.add(row);
      onVerdict();
    } catch (error) {
      breakdowns.set(answer, error);
    }
  }

  async function runAll(jobs: Map<Answer, Row>, lanes: number, alone: boolean): Promise<void> {
    const queue = Array.from(jobs, ([answer, row]) => ({ answer, row, deferred: false }));
    let next = 0;
    const lane = async () => {
      for (let job; !signal.aborted && (job = queue[next++]);) {
        if (slow.has(job.row) && !job.deferred) queue.push({ ...job, deferred: true });
        else await judge(job.answer, job.row, alone);
      }
    };
    await Promise.all(Array.from({ length: lanes }, lane));
  }

  function find(pick: (cell: Row["cells"][number]) => Answer | undefined): Map<Answer, Row> {
    const jobs = new Map<Answer, Row>();
    for (const row of rows()) {
      for (const answer of row.cells.map(pick)) {
        if (answer && !breakdowns.has(answer)) jobs.set(answer, row);
      }
    }
    return jobs;
  }

  while (!signal.aborted) {
    const fresh = find((cell) => (counted(cell)?.verdict ? undefined : counted(cell)));
    const doubtful = find(({ answers }) => answers.find(({ doubtful }) => doubtful));
    if (fresh.size > 0) await runAll(fresh, lanes, false);
    else if (doubtful.size > 0) await runAll(doubtful, 1, true);
    else break;
  }
  return [...breakdowns.values()];
}
