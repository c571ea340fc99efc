import { closest, distance } from "fastest-levenshtein";

/** A line of one of the author's files; the first is 1. */
export interface Place {
  file: string;
  line: number;
}

export interface Problem extends Place {
  /** What is wrong and how to mend it. */
  message: string;
  /** The course can be built all the same, as with a broken link. `check` still fails. */
  minor?: boolean;
}

export function formatPlace({ file, line }: Place): string {
  return `${file}:${line}`;
}

export function formatProblem(problem: Problem): string {
  return `${formatPlace(problem)}: ${problem.message.replaceAll("\n", "\n    ")}`;
}

/** In reading order, each once: a slip in a shared file is found by every lesson that uses it. */
export function tidyProblems(problems: Problem[]): Problem[] {
  const unique = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...unique.values()].sort((a, b) => naturalOrder(a.file, b.file) || a.line - b.line);
}

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A problem that ends the reading of one fence, link or file. `attempt` catches it. */
export class Slip extends Error {
  constructor(
    readonly place: Place,
    message: string,
  ) {
    super(message);
  }
}

/** Gives what `read` gives, or notes its slip so that the rest can still be read. */
export function attempt<T>(problems: Problem[], read: () => T, minor = false): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Slip)) throw error;
    problems.push({ ...error.place, message: error.message, ...(minor && { minor }) });
  }
}

/** The choice that `word` is likely a misspelling of. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const choice = closest(word, choices);
  return distance(word, choice) <= Math.max(2, choice.length / 3) ? choice : undefined;
}

/** Ends a message about an unknown word: the likely choice, or else the first of them. */
export function suggest(word: string, choices: readonly string[]): string {
  const likely = nearest(word, choices);
  if (likely !== undefined) return `Did you mean "${likely}"?`;
  if (choices.length === 0) return "Remove it.";
  const distinct = [...new Set(choices)];
  const shown = distinct.slice(0, 16).map((choice) => `"${choice}"`);
  return `Use one of ${shown.join(", ")}${distinct.length > shown.length ? " and so on" : ""}.`;
}
