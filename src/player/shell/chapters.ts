import type { LessonEntry } from "../../course/course";

export interface Chapter {
  /** Empty for lessons outside any chapter. */
  title: string;
  lessons: { lesson: LessonEntry; number: number }[];
}

/** Groups neighbours only, so that the course's order is kept. */
export function chaptersOf(lessons: LessonEntry[]): Chapter[] {
  const chapters: Chapter[] = [];
  lessons.forEach((lesson, index) => {
    if (chapters.at(-1)?.title !== lesson.chapter)
      chapters.push({ title: lesson.chapter, lessons: [] });
    chapters.at(-1)?.lessons.push({ lesson, number: index + 1 });
  });
  return chapters;
}
