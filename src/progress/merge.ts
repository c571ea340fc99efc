import { covers, WORK_FORMAT, type Tally, type Version, type Work } from "./work";

/**
 * Joins two records of one exercise, be they from two tabs or from a file and this browser. Order
 * and repetition do not matter. A version is dropped only if one side edited it further or deleted
 * it; clocks merely choose which of the rest comes first.
 */
export function mergeWork(a: Work, b: Work): Work {
  const replaced = mergeTallies(a.replaced, b.replaced);
  return {
    format: WORK_FORMAT,
    id: a.id,
    versions: lastOfEachWriter([...a.versions, ...b.versions])
      .filter((version) => !covers(replaced, version))
      .sort((x, y) => y.at - x.at || (x.writer < y.writer ? -1 : 1)),
    replaced,
    deleted: mergeTallies(a.deleted, b.deleted),
    shelved: mergeTallies(a.shelved, b.shelved),
    attempts: mergeTallies(a.attempts, b.attempts),
    hints: Math.max(a.hints, b.hints),
    solutionSeen: a.solutionSeen || b.solutionSeen,
    pass: later(a.pass, b.pass),
    answer: later(a.answer, b.answer),
  };
}

function lastOfEachWriter(versions: Version[]): Version[] {
  const inOrder = versions.toSorted((x, y) => x.edit - y.edit);
  return [...new Map(inOrder.map((version) => [version.writer, version])).values()];
}

/** Keys come out sorted, so that equal records are equal as text too. */
function mergeTallies(a: Tally, b: Tally): Tally {
  const writers = Object.keys({ ...a, ...b }).sort();
  return Object.fromEntries(writers.map((key) => [key, Math.max(a[key] ?? 0, b[key] ?? 0)]));
}

function later<Dated extends { at: number }>(a?: Dated, b?: Dated): Dated | undefined {
  if (!a || !b) return a ?? b;
  if (a.at !== b.at) return a.at > b.at ? a : b;
  const keys = Object.keys(a).sort();
  return JSON.stringify(a, keys) > JSON.stringify(b, keys) ? a : b;
}
