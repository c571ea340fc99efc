import { numbersIn, type Run } from "./run";

/** What is wrong with a run. Only an empty list lets its answer out. */
export function verify({ status, answer, trace }: Run): string[] {
  if (trace.some((step) => step.type === "blocked")) return ["unapproved"];
  if (status !== "done") return ["unfinished"];
  const reads = trace.filter((step) => step.type === "read");
  if (reads.length === 0) return ["no_tool"];

  const problems: string[] = [];
  if (!reads.every(({ id }) => answer.includes(`[${id}]`))) {
    problems.push("not_cited");
  }
  if (!reads.every(({ value }) => numbersIn(answer).includes(value))) {
    problems.push("wrong_number");
  }
  return problems;
}
