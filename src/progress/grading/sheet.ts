import { MAIN } from "../../runtime/program";
import { isRightAnswer } from "../status";
import { attemptCount, currentCode, emptyWork, type Work } from "../work";
import type { Learner } from "./roster";
import type { Exercise, Syllabus } from "./syllabus";
import type { Outcome, Verdict } from "./verdict";

/** One piece of code for one exercise, shared by all who handed it in. */
export interface Answer {
  exercise: Exercise;
  code: string;
  verdict?: Verdict;
  /** It did not finish beside other code, and has yet to be tried alone. */
  doubtful?: boolean;
}

export interface Cell {
  exercise: Exercise;
  work: Work;
  attempts: number;
  /** The learner's present code, then the code that they last passed with. Never the starter. */
  answers: Answer[];
}

export interface Row {
  learner: Learner;
  cells: Cell[];
  /** For each question, whether it was answered rightly; undefined if it was not answered. */
  quizzes: (boolean | undefined)[];
}

export type Standing = Outcome | "untouched" | "waiting";

export const STANDINGS: Record<Standing, string> = {
  passed: "passed",
  failed: "not passed",
  unfinished: "did not finish",
  untouched: "not started",
  waiting: "not graded",
};

/** Lays learners' work out by exercise. It remembers each answer, so that none is graded twice. */
export class Sheet {
  readonly #answers = new Map<Exercise, Map<string, Answer>>();

  constructor(readonly syllabus: Syllabus) {
    for (const exercise of syllabus.exercises) this.#answers.set(exercise, new Map());
  }

  rowOf(learner: Learner): Row {
    const cells = this.syllabus.exercises.map((exercise) => {
      const work = learner.work.get(exercise.id) ?? emptyWork(exercise.id);
      const answers = [...new Set([currentCode(work), work.pass?.code])]
        .filter((code) => code !== undefined)
        .filter((code) => code !== exercise.spec.program.files[MAIN])
        .map((code) => this.#answerOf(exercise, code));
      return { exercise, work, attempts: attemptCount(work), answers };
    });
    const quizzes = this.syllabus.quizzes.map(({ id, spec, revision }) => {
      const answer = learner.work.get(id)?.answer;
      return answer && answer.revision === revision
        ? isRightAnswer(spec, answer.chosen)
        : undefined;
    });
    return { learner, cells, quizzes };
  }

  #answerOf(exercise: Exercise, code: string): Answer {
    const known = this.#answers.get(exercise)!;
    if (!known.has(code)) known.set(code, { exercise, code });
    return known.get(code)!;
  }
}

/** The answer that decides a cell: the first that passes or still may, or else the present code. */
export function counted({ answers }: Cell): Answer | undefined {
  return answers.find(({ verdict }) => !verdict || verdict.outcome === "passed") ?? answers[0];
}

export function standingOf(cell: Cell): Standing {
  const answer = counted(cell);
  return answer ? (answer.verdict?.outcome ?? "waiting") : "untouched";
}

export type Totals = Record<Standing | "attempts" | "hints" | "solutions", number>;

export function totalsOf(cells: Cell[]): Totals {
  const totals = {
    passed: 0,
    failed: 0,
    unfinished: 0,
    untouched: 0,
    waiting: 0,
    attempts: 0,
    hints: 0,
    solutions: 0,
  };
  for (const cell of cells) {
    totals[standingOf(cell)]++;
    totals.attempts += cell.attempts;
    totals.hints += cell.work.hints;
    totals.solutions += Number(cell.work.solutionSeen);
  }
  return totals;
}

export const questionsRight = ({ quizzes }: Row) => quizzes.filter(Boolean).length;

export interface Stumble {
  exercise: Exercise;
  /** Absent where the code did not load, so that no check ran. */
  check?: string;
  rows: Row[];
  /** How many learners have a verdict on this exercise. */
  graded: number;
}

/** The checks that learners fail, the most often failed first. */
export function stumblesOf(rows: Row[], { exercises }: Syllabus): Stumble[] {
  const stumbles = exercises.flatMap((exercise, column) => {
    const failing = new Map<string | undefined, Row[]>();
    let graded = 0;
    for (const row of rows) {
      const verdict = counted(row.cells[column]!)?.verdict;
      if (!verdict) continue;
      graded++;
      const failed = verdict.checks.filter(({ outcome }) => outcome === "failed");
      const unloaded = verdict.outcome === "failed" && verdict.checks.length === 0;
      for (const check of unloaded ? [undefined] : new Set(failed.map(({ name }) => name))) {
        if (!failing.has(check)) failing.set(check, []);
        failing.get(check)!.push(row);
      }
    }
    return Array.from(failing, ([check, rows]) => ({ exercise, check, rows, graded }));
  });
  return stumbles.sort((a, b) => b.rows.length - a.rows.length);
}
