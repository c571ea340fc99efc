import type { LessonEntry, Quiz } from "../course/course";
import { attemptCount, currentCode, type Work } from "./work";

/**
 * `done` means that the present code passed the present checks, or that the present question was
 * answered rightly. After a pass, `code-changed` and `checks-changed` say which has moved on.
 */
export type Status = "new" | "started" | "code-changed" | "checks-changed" | "done";

export interface Progress {
  done: number;
  total: number;
  started: boolean;
}

/** `code` is for an editor whose code may not be the newest version. */
export function exerciseStatus(work: Work, revision?: string, code = currentCode(work)): Status {
  const { pass } = work;
  if (!pass) return code !== undefined || attemptCount(work) > 0 ? "started" : "new";
  if (pass.revision !== revision) return "checks-changed";
  return pass.code === code ? "done" : "code-changed";
}

export function isRightAnswer({ options }: Quiz, chosen: number[]): boolean {
  return options.every(({ right }, index) => right === chosen.includes(index));
}

export function quizStatus({ answer }: Work, revision?: string): Status {
  if (!answer || answer.revision !== revision) return "new";
  return answer.right ? "done" : "started";
}

export function lessonProgress(lesson: LessonEntry, workOn: (id: string) => Work): Progress {
  const statuses = [
    ...lesson.exercises.map((id) => exerciseStatus(workOn(id), lesson.revisions[id])),
    ...lesson.quizzes.map((id) => quizStatus(workOn(id), lesson.revisions[id])),
  ];
  return {
    done: statuses.filter((status) => status === "done").length,
    total: statuses.length,
    started: statuses.some((status) => status !== "new"),
  };
}

export function totalProgress(parts: Progress[]): Progress {
  return {
    done: parts.reduce((sum, { done }) => sum + done, 0),
    total: parts.reduce((sum, { total }) => sum + total, 0),
    started: parts.some(({ started }) => started),
  };
}

export function isComplete({ done, total }: Progress): boolean {
  return total > 0 && done === total;
}

export function describeProgress(progress: Progress): string {
  return isComplete(progress) ? "done" : `${progress.done} of ${progress.total} done`;
}
