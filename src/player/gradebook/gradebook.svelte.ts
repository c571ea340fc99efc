import type { Course } from "../../course/course";
import { grade } from "../../progress/grading/grade";
import { rosterOf, type Learner, type Rulings } from "../../progress/grading/roster";
import { Sheet, totalsOf, type Row } from "../../progress/grading/sheet";
import { loadSyllabus, type Syllabus } from "../../progress/grading/syllabus";
import { readPile, type HandedFile, type RefusedFile } from "../../progress/hand-in/pile";
import { liveMode } from "../live/live-mode.svelte";
import { pageSandbox } from "../sandbox/page-sandbox";
import { completeLesson, loadLesson } from "../school.svelte";

/** Verdicts come faster than a large table is worth redrawing. */
const REDRAW_MS = 400;
const MOST_LANES = 4;

/** A pile of hand-ins and their marks. It is held in memory alone, and never touches saved work. */
export class Gradebook {
  refused = $state.raw<RefusedFile[]>([]);
  /** The name of the file being read. */
  reading = $state<string>();
  grading = $state(false);
  /** Why some code could not be run. */
  breakdown = $state.raw<unknown>();
  readonly #sheet: Sheet;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- the rows are made anew after each ruling
  readonly #rulings: Rulings = new Map();
  #files: HandedFile[] = [];
  #rows: Row[] = [];
  #shown = $state.raw<Row[]>([]);
  #redraw?: ReturnType<typeof setTimeout>;
  #job?: AbortController;

  constructor(
    readonly course: Course,
    readonly syllabus: Syllabus,
  ) {
    this.#sheet = new Sheet(syllabus);
  }

  /** Whatever reads these is read again as verdicts come in. */
  get rows(): Row[] {
    return this.#shown;
  }

  readonly totals = $derived(totalsOf(this.rows.flatMap(({ cells }) => cells)));

  async add(files: File[]): Promise<void> {
    liveMode.turnOff();
    const refused: RefusedFile[] = [];
    let lastPause = performance.now();
    for (const file of files) {
      this.reading = file.name;
      for await (const result of readPile(file, this.course.id)) {
        if ("handIn" in result) this.#files.push(result);
        else refused.push(result);
        if (performance.now() - lastPause < 100) continue;
        await new Promise((resolve) => setTimeout(resolve));
        lastPause = performance.now();
      }
    }
    this.reading = undefined;
    this.refused = [...this.refused, ...refused];
    this.#arrange();
  }

  /** Counts two rows as one learner's. */
  join(...learners: Learner[]): void {
    const ruling = {};
    for (const file of learners.flatMap(({ files }) => files)) this.#rulings.set(file, ruling);
    this.#arrange();
  }

  /** Gives each of a row's files a row of its own. */
  separate({ files }: Learner): void {
    for (const file of files) this.#rulings.set(file, {});
    this.#arrange();
  }

  remove(file: HandedFile): void {
    this.#files = this.#files.filter((other) => other !== file);
    this.#arrange();
  }

  async grade(): Promise<void> {
    if (this.grading) return;
    const { signal } = (this.#job = new AbortController());
    this.grading = true;
    this.breakdown = undefined;
    try {
      const breakdowns = await grade({
        sandbox: await pageSandbox(),
        rows: () => this.#rows,
        lanes: Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), MOST_LANES),
        signal,
        onVerdict: () => (this.#redraw ??= setTimeout(() => this.#show(), REDRAW_MS)),
      });
      this.breakdown = breakdowns[0];
    } catch (error) {
      this.breakdown = error;
    }
    this.#show();
    if (!signal.aborted) this.grading = false;
  }

  stop(): void {
    this.#job?.abort();
    this.#show();
    this.grading = false;
  }

  #arrange(): void {
    this.#rows = rosterOf(this.#files, this.#rulings).map((learner) => this.#sheet.rowOf(learner));
    this.#show();
    void this.grade();
  }

  #show(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    this.#shown = [...this.#rows];
  }
}

let current: Gradebook | undefined;

/** The gradebook outlasts a visit to a lesson. Under `dev`, an edit to the course starts a new one. */
export async function gradebookOf(course: Course): Promise<Gradebook> {
  if (current?.course === course) return current;
  current?.stop();
  const loadWhole = (slug: string) => loadLesson(slug).then(completeLesson);
  return (current = new Gradebook(course, await loadSyllabus(course.lessons, loadWhole)));
}
