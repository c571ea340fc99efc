import { assemble } from "../compile/assemble";
import { sandboxesOf, type CompiledCourse, type CompiledLesson } from "../compile/compiler";
import type { CompiledSandbox } from "../compile/fences/widgets";
import type { Problem } from "../compile/problem";
import { hideFiles } from "../hidden-files";
import { revisionOf } from "./revision";
import type { Course, Lesson, SandboxSpec } from "../course";

export interface Edition {
  id: string;
  delivery: Course["delivery"];
  solutions: boolean;
}

/** Named assets, each made only when it is asked for. */
export type Assets = Map<string, () => string>;

/** What learners get of a compiled course. */
export function courseAssets(course: CompiledCourse, edition: Edition): Assets {
  const withheld = edition.solutions ? undefined : sharedSolutions(course);
  const json = (make: () => unknown) => () => JSON.stringify(make());
  return new Map([
    ["course.json", json(() => outlineOf(course, edition))],
    ["search.json", json(() => course.lessons.flatMap(({ sections }) => sections))],
    ...course.lessons.flatMap((lesson) => {
      let parts: ReturnType<typeof hideFiles> | undefined;
      const shipped = () => (parts ??= hideFiles(shipLesson(lesson, course, withheld)));
      return [
        [`lessons/${lesson.slug}.json`, json(() => shipped().lesson)],
        [`hidden/${lesson.slug}.json`, json(() => shipped().hidden)],
      ] as const;
    }),
  ]);
}

function outlineOf(course: CompiledCourse, { id, delivery }: Edition): Course {
  const { settings, front, lessons } = course;
  return {
    id,
    title: settings.title,
    lang: settings.lang,
    html: front?.html ?? "",
    delivery,
    lessons: lessons.map(({ slug, title, summary = "", chapter, widgets }) => {
      const idsOf = (wanted: string) =>
        widgets.filter(({ kind }) => kind === wanted).map((widget) => widget.id);
      return {
        slug,
        title,
        summary,
        chapter,
        exercises: idsOf("exercise"),
        quizzes: idsOf("quiz"),
        revisions: Object.fromEntries(
          widgets
            .filter(({ kind }) => kind !== "example")
            .map((widget) => [widget.id, revisionOf(widget, course)]),
        ),
      };
    }),
  };
}

/** `withheld` is given where solutions are left out. */
function shipLesson(
  lesson: CompiledLesson,
  course: CompiledCourse,
  withheld?: Set<string>,
): Lesson {
  const { library } = course;
  const prose = lesson.sections.map(({ heading, text }) => `${heading} ${text}`).join("\n");

  function shipSandbox(sandbox: CompiledSandbox): SandboxSpec {
    const solutions = withheld ? [] : sandbox.solutions;
    // A learner may import any shared file that they have read of, unless it gives an answer away.
    const read = [prose, ...[...sandbox.hints, ...solutions].map(({ text }) => text)];
    const extras = read
      .flatMap((text) => library.namedIn(text))
      .filter((name) => ![...library.reach([name]).keys()].some((each) => withheld?.has(each)));
    return {
      kind: sandbox.kind,
      id: sandbox.id,
      program: assemble(sandbox, sandbox.main, course, extras).program,
      tabs: sandbox.tabs,
      hints: sandbox.hintsHtml,
      solution: solutions[0]?.text,
    };
  }

  return {
    slug: lesson.slug,
    html: lesson.html,
    widgets: lesson.widgets.map(({ place, ...widget }) =>
      widget.kind === "quiz" ? widget : shipSandbox(widget),
    ),
  };
}

function solutionTexts(course: CompiledCourse): Map<string, string> {
  return new Map(
    sandboxesOf(course).flatMap(({ id, solutions }) =>
      solutions.map(({ text }) => [text.trim(), id]),
    ),
  );
}

/** The shared files that are some exercise's solution. */
function sharedSolutions(course: CompiledCourse): Set<string> {
  const solutions = solutionTexts(course);
  const files = [...course.library.files].filter(([, { text }]) => solutions.has(text.trim()));
  return new Set(files.map(([name]) => name));
}

/** Solutions that cannot be left out, because a sandbox runs on the same code. */
export function findExposedSolutions(course: CompiledCourse): Problem[] {
  const solutions = solutionTexts(course);
  return sandboxesOf(course).flatMap((sandbox) =>
    [...assemble(sandbox, sandbox.main, course).sources.values()].flatMap(({ text, place }) => {
      const id = solutions.get(text.trim());
      if (id === undefined) return [];
      const message = `This is a solution of "${id}", and learners get it even with --no-solutions, because a sandbox runs on it. To assess "${id}", build a course without that sandbox.`;
      return [{ ...place, message, minor: true }];
    }),
  );
}
