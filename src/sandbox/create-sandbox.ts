import { withSchedule } from "../runtime/gauntlet/outcome";
import type { Failure, Program } from "../runtime/program";
import type { Trace } from "../trace/events";
import type { Sandbox, TracedCheck } from "./jobs";
import type { Notice } from "./protocol";
import { type SpawnedWorker, WorkerLink } from "./worker-link";

export const DEFAULT_SEED = 1;

/** What differs between a browser's sandbox and Node's. */
export interface WorkerSource {
  spawn(): Promise<SpawnedWorker>;
  loadAsset(name: string): Promise<string>;
  close?(): void;
}

const endOf = (trace: Trace) => trace.at(-1)?.at ?? 0;

export function createSandbox(source: WorkerSource): Sandbox {
  const libraries = new Map<string, Promise<string>>();
  /** Set once `warm` is called: from then on, a worker is kept ready for the next job. */
  let keepWarm = false;
  let spare: Promise<WorkerLink> | undefined;
  /** The program that the next job is likeliest to have. */
  let expected: Program | undefined;

  function loadLibrary(name: string): Promise<string> {
    const text = libraries.get(name) ?? source.loadAsset(`lib/${name}.js`);
    libraries.set(name, text);
    text.catch(() => libraries.delete(name));
    return text;
  }

  const spawn = async () => new WorkerLink(await source.spawn(), loadLibrary);

  function warm(program?: Program): void {
    keepWarm = true;
    expected = program ?? expected;
    const ready = (spare ??= spawn());
    ready.then(
      (link) => void (program && link.runner.prepare(program)),
      () => (spare = spare === ready ? undefined : spare),
    );
  }

  const replaceSpare = () => keepWarm && !spare && warm(expected);

  async function withWorker<T>(
    program: Program,
    job: (link: WorkerLink) => Promise<T>,
  ): Promise<T> {
    const taken = spare ?? spawn();
    spare = undefined;
    expected = program;
    try {
      return await job(await taken);
    } finally {
      // After the result has been shown, so that the two do not compete.
      setTimeout(replaceSpare, 20);
    }
  }

  const judge =
    (which: "checks" | "gauntlets"): Sandbox["check"] =>
    (program, { seed = DEFAULT_SEED, signal, onResult, onProgress } = {}) =>
      withWorker(program, async (link) => {
        const results: TracedCheck[] = [];
        let names: string[] | undefined;
        let trace: Trace = [];
        let schedule: string | undefined;
        const finish = (result: Omit<TracedCheck, "trace">) => {
          results.push({ ...result, trace });
          trace = [];
          schedule = undefined;
          onResult?.(results.at(-1)!);
        };
        const ended = await link.supervise((runner) => runner.check(program, seed, which), {
          signal,
          onEvents: (events) => trace.push(...events),
          onNotice(notice: Notice) {
            if (notice.notice === "check-names") names = notice.names;
            if (notice.notice === "gauntlet-progress") onProgress?.(notice.progress);
            if (notice.notice === "gauntlet-schedule") schedule = notice.schedule;
            if (notice.notice === "check-result") finish(notice.result);
          },
        });
        if ("result" in ended) return { ...ended.result, results };
        if (!names) return { failure: ended.cutOff, results };
        const { cutOff } = ended;
        const cause =
          schedule && cutOff.kind !== "stopped" ? withSchedule(schedule, cutOff) : cutOff;
        names.slice(results.length).forEach((name, later) => {
          const failure = later ? notReached(cutOff) : cause;
          finish({ name, failure, endedAt: endOf(trace), findings: [] });
        });
        return { results };
      });

  return {
    warm,

    run: (
      program,
      { seed = DEFAULT_SEED, signal, readLine, onDisk, onEvents, live, onInterruptible } = {},
    ) =>
      withWorker(program, async (link) => {
        const trace: Trace = [];
        if (live) onInterruptible?.(() => link.tell({ step: "interrupt" }));
        const ended = await link.supervise(
          (runner) => runner.run(program, seed, !!readLine, live?.plan),
          {
            live,
            signal,
            // A program that waits at a prompt is often ended by the next job.
            readLine: readLine && (() => (replaceSpare(), readLine())),
            onDisk,
            onEvents(events) {
              trace.push(...events);
              onEvents?.(events);
            },
          },
        );
        if ("result" in ended) return { ...ended.result, trace };
        return { exitCode: 1, failure: ended.cutOff, endedAt: endOf(trace), findings: [], trace };
      }),

    check: judge("checks"),
    gauntlet: judge("gauntlets"),

    close() {
      keepWarm = false;
      spare?.then((link) => link.discard()).catch(() => {});
      spare = undefined;
      source.close?.();
    },
  };
}

function notReached({ kind }: Failure): Failure {
  const message = "Not run, because an earlier check did not finish.";
  return { kind: kind === "stopped" ? kind : "watchdog", message, stack: [] };
}
