import type { Course } from "../../course/course";
import { exerciseStatus, quizStatus } from "../../progress/status";
import type { Work } from "../../progress/work";
import type { Lms } from "./lms";

/** SCORM 1.2's limits, in characters. */
const SUSPEND_LIMIT = 4096;
const LOCATION_LIMIT = 255;

/** Starts the suspend data, and names its format: a mark of `MARK_LENGTH` for each thing done. */
const FORMAT = "1:";
const MARK_LENGTH = 5;

/** FNV-1a. Ids are too long to store, and places in the course move when it is updated. */
function markOf(id: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36).padStart(MARK_LENGTH, "0").slice(-MARK_LENGTH);
}

/**
 * Tells an LMS how far a learner is. Their code stays in one browser, but what they have passed is
 * kept by the LMS too, so that a visit from another machine adds to the score and never lowers it.
 */
export class ScormReport {
  readonly #startedAt = performance.now();
  readonly #done: Set<string>;
  readonly #marks: string[];
  /** A course with nothing to pass is done by reading it. */
  readonly #readOnly: boolean;
  #open: boolean;
  #reportedCount = -1;

  constructor(
    private readonly lms: Lms,
    private readonly course: Course,
  ) {
    const tasks = course.lessons.flatMap(({ exercises, quizzes }) => [...exercises, ...quizzes]);
    this.#readOnly = tasks.length === 0;
    this.#marks = (this.#readOnly ? course.lessons.map(({ slug }) => slug) : tasks).map(markOf);
    const stored = this.#get("suspend_data");
    const marks = stored.startsWith(FORMAT) ? stored.slice(FORMAT.length) : "";
    this.#done = new Set(marks.match(new RegExp(`.{${MARK_LENGTH}}`, "g")));
    this.#open = !["review", "browse"].includes(this.#get("core.lesson_mode"));
    // Set now, since a closing page may get no further word out.
    this.#set("core.exit", "suspend");
  }

  /** The lesson that the learner was last in. */
  get place(): string {
    return this.#get("core.lesson_location");
  }

  visit(slug: string): void {
    if (!this.course.lessons.some((lesson) => lesson.slug === slug)) return;
    if (slug.length <= LOCATION_LIMIT) this.#set("core.lesson_location", slug);
    if (this.#readOnly) this.#done.add(markOf(slug));
    this.#report();
  }

  update(workOn: (id: string) => Work): void {
    for (const { exercises, quizzes, revisions } of this.course.lessons) {
      const passed = [
        ...exercises.filter((id) => exerciseStatus(workOn(id), revisions[id]) === "done"),
        ...quizzes.filter((id) => quizStatus(workOn(id), revisions[id]) === "done"),
      ];
      for (const id of passed) this.#done.add(markOf(id));
    }
    this.#report();
  }

  finish(): void {
    const seconds = Math.round((performance.now() - this.#startedAt) / 1000);
    const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
    const time = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
    this.#set("core.session_time", time);
    this.#open = false;
    this.lms.LMSCommit("");
    this.lms.LMSFinish("");
  }

  #report(): void {
    const done = this.#marks.filter((mark) => this.#done.has(mark));
    if (!this.#open || done.length === this.#reportedCount) return;

    const room = Math.floor((SUSPEND_LIMIT - FORMAT.length) / MARK_LENGTH);
    this.#set("suspend_data", FORMAT + done.slice(0, room).join(""));
    const complete = done.length === this.#marks.length;
    if (!this.#readOnly) {
      const percent = Math.round((100 * done.length) / this.#marks.length);
      const earlier = Number(this.#get("core.score.raw")) || 0;
      this.#set("core.score.min", "0");
      this.#set("core.score.max", "100");
      this.#set(
        "core.score.raw",
        String(Math.max(earlier, Math.min(percent, complete ? 100 : 99))),
      );
    }
    if (!["passed", "completed"].includes(this.#get("core.lesson_status"))) {
      this.#set("core.lesson_status", complete ? "completed" : "incomplete");
    }
    // If the LMS could not be reached, the next change tries again.
    if (String(this.lms.LMSCommit("")) === "true") this.#reportedCount = done.length;
  }

  #get(name: string): string {
    return String(this.lms.LMSGetValue(`cmi.${name}`) ?? "");
  }

  #set(name: string, value: string): void {
    if (this.#open) this.lms.LMSSetValue(`cmi.${name}`, value);
  }
}
