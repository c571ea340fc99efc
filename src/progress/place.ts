import type { LessonEntry } from "../course/course";
import { isComplete, lessonProgress } from "./status";
import type { WorkStore } from "./store";

/** Where a learner was reading. `heading` is a heading's id, or empty for the top. */
export interface Place {
  lesson: LessonEntry;
  heading: string;
}

export function markPlace(store: WorkStore, { lesson, heading }: Place): void {
  store.setNote("place", `${lesson.slug}/${heading}`);
}

/**
 * Where the learner stopped or, if that lesson is done, the next that is not. Undefined for one who
 * has not begun.
 */
export function placeToContinue(store: WorkStore, lessons: LessonEntry[]): Place | undefined {
  const [slug, ...heading] = store.note("place")?.split("/") ?? [];
  const progress = (lesson: LessonEntry) => lessonProgress(lesson, (id) => store.get(id));
  const marked = lessons.find((lesson) => lesson.slug === slug);
  // Work opened from a file comes with no place.
  const last = marked ?? lessons.findLast((lesson) => progress(lesson).started);
  if (!last) return undefined;
  const lesson =
    lessons.slice(lessons.indexOf(last)).find((lesson) => !isComplete(progress(lesson))) ??
    lessons.find((lesson) => progress(lesson).done < progress(lesson).total) ??
    last;
  return { lesson, heading: lesson === marked ? heading.join("/") : "" };
}
