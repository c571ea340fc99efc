import { type Endpoint, releaseProxy, type Remote, wrap } from "comlink";
import type { LiveNews } from "../runtime/live/link";
import type { DiskChange, Failure, Typed } from "../runtime/program";
import type { Trace } from "../trace/events";
import type { Broker } from "./live/broker";
import type { Notice, Runner } from "./protocol";
import { OUT_OF_MEMORY, SILENT, Watchdog } from "./watchdog";

/** A started worker, as a browser or Node provides it. */
export interface SpawnedWorker {
  port: Endpoint;
  /** Resolves if the host learns at once that the worker ran out of memory; rejects if it broke. */
  outOfMemory: Promise<void>;
  /** Whether a worker that fell silent had run out of memory. */
  died?(): Promise<boolean>;
  /** `busy`: it was cut off in mid-job. */
  terminate(busy: boolean): void;
}

export interface Supervision {
  signal?: AbortSignal;
  readLine?(): Promise<Typed>;
  onEvents?(events: Trace): void;
  onDisk?(changes: DiskChange[]): void;
  onNotice?(notice: Notice): void;
  /** Without one, nothing that the worker says can reach the network. */
  live?: Broker;
}

const STOPPED: Failure = { kind: "stopped", message: "Stopped.", stack: [] };

/** The outside of one worker. It serves one job, and is then terminated. */
export class WorkerLink {
  readonly runner: Remote<Runner>;
  #job?: Supervision & {
    watchdog: Watchdog;
    abandon(error: unknown): void;
    cutOff(failure: Failure): void;
  };
  #failure?: Failure;
  #ended = false;
  /** What the worker is waiting for, which it may have asked for before its job began. */
  #awaited = new Set<Promise<unknown>>();

  constructor(
    private readonly worker: SpawnedWorker,
    private readonly loadLibrary: (name: string) => Promise<string>,
  ) {
    this.runner = wrap<Runner>(worker.port);
    worker.outOfMemory.catch(() => {});
    worker.port.addEventListener("message", (event) => {
      const { data } = event as MessageEvent<Notice | object>;
      if ("notice" in data) this.#hear(data);
    });
  }

  /** Gives the job's result, or else the reason why the worker had to be cut off. */
  async supervise<T>(
    start: (runner: Remote<Runner>) => Promise<T>,
    supervision: Supervision,
  ): Promise<{ result: T } | { cutOff: Failure }> {
    const { signal } = supervision;
    let stop = () => {};
    let finished = false;
    try {
      return await new Promise((resolve, reject) => {
        const cutOff = (failure: Failure) => resolve({ cutOff: this.#failure ?? failure });
        const watchdog = new Watchdog(async (failure) => {
          watchdog.stop();
          cutOff(failure === SILENT && (await this.worker.died?.()) ? OUT_OF_MEMORY : failure);
        });
        this.#job = { ...supervision, watchdog, abandon: reject, cutOff };
        for (const reply of this.#awaited) watchdog.during(reply);
        stop = () => cutOff(STOPPED);
        if (signal?.aborted) return stop();
        signal?.addEventListener("abort", stop);
        this.worker.outOfMemory.then(() => cutOff(OUT_OF_MEMORY), reject);
        start(this.runner).then((result) => {
          finished = true;
          resolve({ result });
        }, reject);
      });
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#job?.watchdog.stop();
      this.#job = undefined;
      this.#end(!finished);
      await supervision.live?.close();
    }
  }

  tell(news: LiveNews): void {
    if (!this.#ended) void this.runner.hear(news);
  }

  /** Ends a worker that never got a job. */
  discard(): void {
    this.#end(false);
  }

  #end(busy: boolean): void {
    this.#ended = true;
    this.worker.terminate(busy);
    // Until told, Comlink holds on to the port, and through it to this link and the job's trace.
    this.runner[releaseProxy]();
  }

  #hear(notice: Notice): void {
    const job = this.#job;
    if (notice.notice === "library") this.#answer(notice.question, this.loadLibrary(notice.name));
    if (!job) return;
    if (notice.notice === "events") job.onEvents?.(notice.events);
    else if (notice.notice === "alive") job.watchdog.heard();
    else if (notice.notice === "disk") job.onDisk?.(notice.changes);
    else if (notice.notice === "failed") this.#failure = notice.failure;
    else if (notice.notice === "runaway") job.cutOff(SILENT);
    else if (notice.notice === "line") {
      // A live run's timers go on at a prompt, so there the worker says when it rests.
      this.#answer(notice.question, job.readLine!(), !job.live);
    } else if (notice.notice === "resting") job.watchdog.rest(notice.resting);
    else if (notice.notice === "live-cancel") job.live?.cancel(notice.request);
    else if (notice.notice === "live-send") {
      const { request, sent } = notice;
      job.live?.send(request, sent, (progress) => this.tell({ ...progress, request }));
    } else {
      this.#failure = undefined;
      job.watchdog.progressed();
      job.onNotice?.(notice);
    }
  }

  #answer(question: number, reply: Promise<string | Typed>, pauses = true): void {
    this.#awaited.add(reply);
    if (pauses) this.#job?.watchdog.during(reply);
    reply
      .finally(() => this.#awaited.delete(reply))
      .then(
        (value) => void (this.#ended || this.runner.answer(question, { value })),
        // A library that cannot be fetched is no fault of the program's, and so no verdict on it.
        (error: Error) => {
          if (this.#job) this.#job.abandon(error);
          else if (!this.#ended) void this.runner.answer(question, { error: error.message });
        },
      );
  }
}
