import type { Lesson, LessonEntry, Quiz, SandboxSpec } from "../../course/course";

/** Something that earns a mark, and where it stands in the course. */
export interface Task<Spec> {
  id: string;
  spec: Spec;
  lesson: LessonEntry;
  revision?: string;
}

export type Exercise = Task<SandboxSpec>;

export interface Syllabus {
  exercises: Exercise[];
  quizzes: Task<Quiz>[];
}

export async function loadSyllabus(
  entries: LessonEntry[],
  loadLesson: (slug: string) => Promise<Lesson>,
): Promise<Syllabus> {
  const marked = entries.filter(({ exercises, quizzes }) => exercises.length + quizzes.length > 0);
  const lessons = await Promise.all(marked.map(({ slug }) => loadLesson(slug)));
  const syllabus: Syllabus = { exercises: [], quizzes: [] };
  marked.forEach((lesson, index) => {
    for (const spec of lessons[index]!.widgets) {
      const place = { id: spec.id, lesson, revision: lesson.revisions[spec.id] };
      if (spec.kind === "quiz") syllabus.quizzes.push({ ...place, spec });
      else if (spec.kind === "exercise" && spec.program.checks.length > 0)
        syllabus.exercises.push({ ...place, spec });
    }
  });
  return syllabus;
}
