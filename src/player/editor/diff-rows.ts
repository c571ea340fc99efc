import { diffArrays } from "diff";
import { highlight, type Span } from "./highlight";

export interface DiffLine {
  number: number;
  spans: Span[];
  changed: boolean;
}

/** Two columns of equal length. A gap stands where only the other column has a line. */
export type Columns = Record<"mine" | "solution", (DiffLine | undefined)[]>;

/** Past this many differing lines, an alignment is slow to find and of no use to a reader. */
const MOST_EDITS = 1000;

/** Aligns two texts. Lines that differ only in the space around them count as the same. */
export function alignLines(mine: string, solution: string): Columns {
  const [left, right] = [mine, solution].map((text) => text.replaceAll("\r", "").trimEnd()) as [
    string,
    string,
  ];
  const trimmed = (text: string) => text.split("\n").map((line) => line.trim());
  const spans = { mine: highlight(left), solution: highlight(right) };
  const changes = diffArrays(trimmed(left), trimmed(right), { maxEditLength: MOST_EDITS }) ?? [
    { count: spans.mine.length, added: false, removed: true },
    { count: spans.solution.length, added: true, removed: false },
  ];

  const columns: Columns = { mine: [], solution: [] };
  const taken = { mine: 0, solution: 0 };
  function take(side: keyof Columns, count: number, changed: boolean): void {
    for (const line of spans[side].slice(taken[side], taken[side] + count)) {
      columns[side].push({ number: ++taken[side], spans: line, changed });
    }
  }
  function level(): void {
    while (columns.mine.length < columns.solution.length) columns.mine.push(undefined);
    while (columns.solution.length < columns.mine.length) columns.solution.push(undefined);
  }

  for (const { count, added, removed } of changes) {
    if (!added && !removed) level();
    if (!added) take("mine", count, removed);
    if (!removed) take("solution", count, added);
  }
  level();
  return columns;
}
