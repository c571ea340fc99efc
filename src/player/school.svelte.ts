import { createContext } from "svelte";
import { MediaQuery } from "svelte/reactivity";
import type { Course, Lesson, LessonEntry } from "../course/course";
import { withHiddenFiles } from "../course/hidden-files";
import { lessonProgress, totalProgress, type Progress } from "../progress/status";
import { WorkStore } from "../progress/store";
import type { Work } from "../progress/work";
import { loadAsset } from "./assets";
import type { Workbench } from "./sandbox/workbench.svelte";

/** What every part of the page shares: the course, the learner's work, and the screen. */
export class School {
  course: Course;
  /** The sandbox whose inspector stands beside the prose. */
  inspected = $state.raw<Workbench>();
  /** An object, so that the same words can be announced twice running. */
  announcement = $state.raw({ text: "" });
  readonly #store: WorkStore;
  readonly #wide = new MediaQuery("min-width: 72rem");
  #lastChange = $state.raw({});

  /** Where an LMS says who the `learner` is, each has saved work of their own. */
  constructor(course: Course, learner?: string) {
    this.course = $state.raw(course);
    this.#store = new WorkStore(
      learner ? `${course.id}\n${learner}` : course.id,
      () => localStorage,
    );
    this.#store.subscribe(() => (this.#lastChange = {}));
  }

  /** Whatever reads the store through here is read again when saved work changes. */
  get store(): WorkStore {
    void this.#lastChange;
    return this.#store;
  }

  /** Whether the inspector has room beside the prose. */
  get wide(): boolean {
    return this.#wide.current;
  }

  workOn(id: string): Work {
    return this.store.get(id);
  }

  /** Over all the course's exercises and quizzes. */
  get progress(): Progress {
    return totalProgress(this.course.lessons.map((lesson) => this.progressIn(lesson)));
  }

  progressIn(lesson: LessonEntry): Progress {
    return lessonProgress(lesson, (id) => this.workOn(id));
  }

  lesson(slug: string): LessonEntry | undefined {
    return this.course.lessons.find((lesson) => lesson.slug === slug);
  }

  /** Says something to screen readers only. */
  announce(text: string): void {
    this.announcement = { text };
  }
}

export const [getSchool, setSchool] = createContext<School>();

export async function loadCourse(): Promise<Course> {
  return JSON.parse(await loadAsset("course.json")) as Course;
}

/** Enough of a lesson to show it. Its sandboxes can run only after `completeLesson`. */
export async function loadLesson(slug: string): Promise<Lesson> {
  return JSON.parse(await loadAsset(`lessons/${slug}.json`)) as Lesson;
}

export async function completeLesson(lesson: Lesson): Promise<Lesson> {
  return withHiddenFiles(lesson, JSON.parse(await loadAsset(`hidden/${lesson.slug}.json`)));
}
