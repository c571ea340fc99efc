import type { SandboxSpec } from "../../course/course";
import { Draft, type DraftView } from "../../progress/draft";
import { exerciseStatus, type Status } from "../../progress/status";
import { nextMoment, type Version, type Work } from "../../progress/work";
import { allPassed, MAIN, type Program } from "../../runtime/program";
import type { Sandbox, TracedCheck, TracedReport } from "../../sandbox/jobs";
import { Recording } from "../inspector/recording.svelte";
import { liveMode, type LiveSettings } from "../live/live-mode.svelte";
import type { MeteredRun } from "../live/metered-run.svelte";
import type { School } from "../school.svelte";
import { pageSandbox, warmSandbox } from "./page-sandbox";
import { speakReport, speakRun } from "./summaries";

/** These may be getters: all but the spec's id and starter are read afresh at each use. */
export interface WorkbenchOptions {
  spec: SandboxSpec;
  /** "Exercise 2". */
  name: string;
  /** Of the checks. A pass is saved under it. */
  revision?: string;
  seed?: number;
  /** Settles once the spec has its hidden files, where it may begin without them. */
  complete?(): Promise<unknown>;
}

/** A recording in the inspector. */
export interface Exhibit {
  recording: Recording;
  title: string;
  /** The code that ran. Its line numbers mean nothing once the learner has edited. */
  code: string;
  check?: TracedCheck;
}

export interface Alternative extends Pick<Version, "code" | "starter" | "at"> {
  passed: boolean;
  /** Absent for code that is kept only as the record of a pass. */
  version?: Version;
}

export type Job = (sandbox: Sandbox, program: Program, signal: AbortSignal) => Promise<void>;

const PAUSE_MS = 80;

/** The state and actions of one sandbox on the page: its code, its jobs and their results. */
export class Workbench {
  readonly draft: Draft;
  readonly view: DraftView;
  /** The name of the job under way. */
  activity = $state<string>();
  exhibit = $state.raw<Exhibit>();
  /** The latest Check, from its first result on. */
  checked = $state.raw<{ report: TracedReport; code: string; finished: boolean }>();
  /** The latest Run, if it was live. */
  metered = $state.raw<MeteredRun>();
  /** Why the sandbox itself could not start. */
  breakdown = $state.raw<unknown>();
  /** The number of the hint last asked for on this visit. */
  hintJustShown = $state<number>();
  readonly #school: School;
  readonly #options: WorkbenchOptions;
  #job?: AbortController;
  #pause?: ReturnType<typeof setTimeout>;

  constructor(school: School, options: WorkbenchOptions) {
    this.#school = school;
    this.#options = options;
    this.draft = new Draft(school.store, this.spec.id, this.starter);
    // Reading the store makes this follow it.
    this.view = $derived(school.store && this.draft.view);
  }

  get spec(): SandboxSpec {
    return this.#options.spec;
  }

  get name(): string {
    return this.#options.name;
  }

  get code(): string {
    return this.view.code;
  }

  get starter(): string {
    return this.spec.program.files[MAIN] ?? "";
  }

  get edited(): boolean {
    return this.code !== this.starter;
  }

  get hasChecks(): boolean {
    return this.spec.program.checks.length > 0;
  }

  get work(): Work {
    return this.#school.workOn(this.spec.id);
  }

  get status(): Status {
    return exerciseStatus(this.work, this.#options.revision, this.code);
  }

  /** Code of the learner's, other than that on show, which they can go back to. */
  get alternatives(): Alternative[] {
    const { pass } = this.work;
    const kept = this.view.others.map((version) => ({
      ...version,
      version,
      passed: version.code === pass?.code,
    }));
    if (!pass || pass.code === this.code || kept.some(({ passed }) => passed)) return kept;
    return [...kept, { ...pass, starter: this.view.oldStarter ?? this.starter, passed: true }];
  }

  /** Call when the sandbox shows, and the result when it goes. */
  open(): () => void {
    const release = this.draft.hold();
    return () => {
      release();
      this.#job?.abort();
      this.#job = undefined;
      if (this.#school.inspected === this) this.#school.inspected = undefined;
    };
  }

  /** The whole program, with the learner's code, as it is at this call, as `main.ts`. */
  async program(): Promise<Program> {
    const { code } = this;
    await this.#options.complete?.();
    const { program } = this.spec;
    return { ...program, files: { ...program.files, [MAIN]: code } };
  }

  warm(): void {
    this.program().then(warmSandbox, () => {});
  }

  /** Takes the learner's typing, and has it compiled at the first pause, ahead of any click. */
  edit(code: string): void {
    this.draft.edit(code);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.warm(), PAUSE_MS);
  }

  run(): Promise<void> {
    const recording = new Recording();
    this.show({ recording, title: "Run", code: this.code });
    this.metered = undefined;
    return this.perform("Running", async (sandbox, program, signal) => {
      const metered = liveMode.settings && (await this.#goLive(liveMode.settings, signal));
      const result = await sandbox.run(program, {
        signal,
        seed: this.#options.seed,
        onEvents: (events) => recording.add(events),
        readLine: () => recording.ask(),
        live: metered?.broker,
        onInterruptible: (interrupt) => (recording.interrupt = interrupt),
      });
      metered?.finish(result);
      recording.finish(result);
      if (this.isCurrent(signal))
        this.#announce(speakRun(result) + (metered ? ` It used ${metered.used}.` : ""));
    });
  }

  check(): Promise<void> {
    const { code } = this;
    return this.perform("Checking", async (sandbox, program, signal) => {
      const results: TracedCheck[] = [];
      const onResult = (result: TracedCheck) => {
        results.push(result);
        // Earlier results stay up until these are whole, so that the page does not jump.
        if (this.isCurrent(signal) && !this.checked?.finished)
          this.checked = { report: { results: [...results] }, code, finished: false };
      };
      const report = await sandbox.check(program, { signal, onResult });
      if (!this.isCurrent(signal)) return;
      this.checked = { report, code, finished: true };
      this.#record(report, code);
      this.#announce(speakReport(report));
      const first = report.results.find(({ failure }) => failure) ?? report.results[0];
      if (first && this.#school.wide) this.showCheck(first);
    });
  }

  stop(): void {
    this.#job?.abort();
  }

  /** Saves, stops the job under way, and starts another on the present code. */
  async perform(activity: string, job: Job): Promise<void> {
    this.#school.store.flush();
    this.stop();
    const { signal } = (this.#job = new AbortController());
    this.activity = activity;
    this.breakdown = undefined;
    if (!this.checked?.finished) this.checked = undefined;
    try {
      await job(...(await Promise.all([pageSandbox(), this.program()])), signal);
    } catch (error) {
      if (!this.isCurrent(signal)) return;
      this.breakdown = error;
      if (!this.exhibit?.recording.outcome) this.#clearExhibit();
    } finally {
      if (this.isCurrent(signal)) this.activity = undefined;
    }
  }

  /** False once a later job has taken over, or the sandbox has left the page. */
  isCurrent(signal: AbortSignal): boolean {
    return this.#job?.signal === signal;
  }

  show(exhibit: Exhibit): void {
    this.exhibit = exhibit;
    this.#school.inspected = this;
  }

  showCheck(check: TracedCheck): void {
    // A run that waits for input could no longer be reached.
    if (this.activity === "Running") this.stop();
    const code = this.checked?.code ?? this.code;
    this.show({ recording: Recording.of(check), title: check.name, code, check });
  }

  revealHint(): void {
    const hints = Math.min(this.work.hints + 1, this.spec.hints.length);
    this.#school.store.add(this.spec.id, { hints });
    this.hintJustShown = hints;
  }

  noteSolutionSeen(): void {
    this.#school.store.add(this.spec.id, { solutionSeen: true });
  }

  /** Turning live mode off stops the run. */
  async #goLive(settings: LiveSettings, signal: AbortSignal): Promise<MeteredRun> {
    const { key, untilOff } = liveMode;
    untilOff.addEventListener("abort", () => this.isCurrent(signal) && this.stop(), { signal });
    const { MeteredRun } = await import("../live/metered-run.svelte");
    const metered = new MeteredRun(settings, key);
    if (this.isCurrent(signal)) this.metered = metered;
    return metered;
  }

  #record(report: TracedReport, code: string): void {
    const { id } = this.spec;
    const { revision } = this.#options;
    this.#school.store.countAttempt(id);
    if (revision === undefined || !allPassed(report)) return;
    this.#school.store.add(id, { pass: { code, revision, at: nextMoment(this.work) } });
  }

  #clearExhibit(): void {
    this.exhibit = undefined;
    if (this.#school.inspected === this) this.#school.inspected = undefined;
  }

  #announce(text: string): void {
    this.#school.announce(`${this.name}: ${text}`);
  }
}
