import Papa from "papaparse";
import { remarksOn } from "./roster";
import { counted, questionsRight, standingOf, STANDINGS, totalsOf, type Row } from "./sheet";
import type { Syllabus } from "./syllabus";

type Value = string | number | undefined;

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Where a spreadsheet that splits at the other separator would begin a cell with a formula. */
const INNER_FORMULA = /([,;\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** The byte-order mark is what makes Excel read the file as UTF-8. */
function csvOf(table: Value[][], delimiter: string): string {
  const inert = table.map((values) =>
    values.map((value) =>
      typeof value === "string" ? value.replace(INNER_FORMULA, "$1'") : value,
    ),
  );
  const quotes = (value: unknown) => typeof value === "string";
  return `\ufeff${Papa.unparse(inert, { delimiter, quotes, escapeFormulae: FORMULA, newline: "\r\n" })}\r\n`;
}

const filesOf = ({ learner }: Row) => learner.files.map(({ file }) => file).join(" | ");
const MARKS = { ...STANDINGS, passed: 1, failed: 0, untouched: undefined };

/** A line for each learner, and a column for each exercise. */
export function marksCsv(rows: Row[], { exercises, quizzes }: Syllabus, delimiter = ","): string {
  const head = [
    ...["Name", "Exercises passed", "Exercises", "Did not finish", "Questions right", "Questions"],
    ...["Attempts", "Hints", "Solutions seen", ...exercises.map(({ id }) => id)],
    ...["Saved (UTC)", "Files", "Remarks"],
  ];
  const lines = rows.map((row) => {
    const { learner, cells } = row;
    const totals = totalsOf(cells);
    const saved = new Date(learner.files[0]!.handIn.savedAt).toISOString();
    return [
      learner.name,
      // A total that leaves some answers out would pass for a low mark.
      totals.waiting > 0 ? STANDINGS.waiting : totals.passed,
      exercises.length,
      totals.unfinished,
      questionsRight(row),
      quizzes.length,
      totals.attempts,
      totals.hints,
      totals.solutions,
      ...cells.map((cell) => MARKS[standingOf(cell)]),
      saved.replace("T", " ").slice(0, -".000Z".length),
      filesOf(row),
      remarksOn(learner).join(" "),
    ];
  });
  return csvOf([head, ...lines], delimiter);
}

/** A line for each learner and exercise, for part marks and pivot tables. */
export function detailsCsv(rows: Row[], delimiter = ","): string {
  const head = [
    ...["Name", "Lesson", "Exercise", "Result", "Checks passed", "Checks run", "Attempts", "Hints"],
    ...["Solution seen", "Failed checks", "Files"],
  ];
  const lines = rows.flatMap((row) =>
    row.cells.map((cell) => {
      const verdict = counted(cell)?.verdict;
      const failed = verdict?.checks.filter(({ outcome }) => outcome === "failed") ?? [];
      return [
        row.learner.name,
        cell.exercise.lesson.title,
        cell.exercise.id,
        STANDINGS[standingOf(cell)],
        verdict?.passed,
        verdict?.checks.length,
        cell.attempts,
        cell.work.hints,
        Number(cell.work.solutionSeen),
        verdict?.problem ?? failed.map(({ name }) => name).join(" | "),
        filesOf(row),
      ];
    }),
  );
  return csvOf([head, ...lines], delimiter);
}
