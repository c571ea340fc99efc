import {
  counted,
  questionsRight,
  standingOf,
  STANDINGS,
  totalsOf,
  type Cell,
  type Row,
  type Standing,
} from "../../progress/grading/sheet";

export const MEASURES = { result: "Results", attempts: "Attempts", hints: "Hints" };
export type Measure = keyof typeof MEASURES;

export const SIGNS: Record<Standing, string> = {
  passed: "✓",
  failed: "✗",
  unfinished: "∞",
  untouched: "·",
  waiting: "?",
};

/** A cell as plain values, so that the table redraws only what has changed. */
export function cellView(cell: Cell, measure: Measure) {
  const standing = standingOf(cell);
  const verdict = counted(cell)?.verdict;
  const partly = standing === "failed" && verdict && verdict.passed > 0;
  const share = partly ? `${verdict.passed}/${verdict.checks.length}` : "";
  const figure = measure === "attempts" ? cell.attempts : cell.work.hints;
  const text = measure === "result" ? share || SIGNS[standing] : String(figure || SIGNS.untouched);
  const label = `${STANDINGS[standing]}${share && `, ${share} checks`}, attempts: ${cell.attempts}, hints: ${cell.work.hints}`;
  return { standing, text, label };
}

export function lineOf(row: Row) {
  const { passed, attempts, hints, waiting } = totalsOf(row.cells);
  return { row, passed, questions: questionsRight(row), attempts, hints, waiting };
}

export type Total = "passed" | "questions" | "attempts" | "hints";

/** For finding "José" by typing "jose". */
export const searchable = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Thousands of cells cannot each be a tab stop, so the arrow keys move among them. */
export function moveByArrows(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const from = (event.target as Element).closest("tr");
  if (!step || !from || event.altKey || event.metaKey) return;
  const buttonsOf = (row?: Element) => [...(row?.querySelectorAll("button") ?? [])];
  const column = buttonsOf(from).indexOf(event.target as HTMLButtonElement);
  const row = from.parentElement?.children[from.sectionRowIndex + step[0]];
  buttonsOf(row)[column + step[1]]?.focus();
  event.preventDefault();
}
