import { type Endpoint, expose } from "comlink";
import { runChecks } from "../runtime/checks/run-checks";
import { hardenBuiltins } from "../runtime/globals/harden";
import { installGlobals } from "../runtime/globals/install";
import type { Host } from "../runtime/host";
import { LiveRun } from "../runtime/live/live-run";
import { Libraries } from "../runtime/modules/libraries";
import { takeDiskChanges } from "../runtime/modules/node/files";
import type { Program, Typed } from "../runtime/program";
import { run } from "../runtime/run";
import { Session } from "../runtime/session";
import { enter, world } from "../runtime/world/current";
import { World } from "../runtime/world/world";
import { createLiveHost } from "./live/live-host";
import { Outbox } from "./outbox";
import type { Notice, Runner } from "./protocol";
import { WarmUp } from "./warm-up";

/** What a browser's worker and Node's each supply. All of it is captured before globals change. */
export interface Platform {
  port: Endpoint;
  /** Milliseconds since 1970. It never runs backwards. */
  realNow(): number;
  /** Calls back after real time. Returns the way to cancel. */
  after(ms: number, callback: () => void): () => void;
  nextTask(callback: () => void): void;
  /** In place of a plain `eval`. */
  runScript?: Libraries["runScript"];
  /** Called just before the result goes out. */
  onJobDone?(): void;
  onException(listener: (error: unknown) => void): void;
  onRejection(listener: (reason: unknown) => void): void;
}

/** The inside of a sandbox: turns this worker into a program's world, and waits for its one job. */
export function startRunner(platform: Platform): void {
  const { port, realNow, nextTask, onException, onRejection } = platform;
  const postDisk = () => {
    const changes = takeDiskChanges();
    if (changes.length > 0) port.postMessage({ notice: "disk", changes } satisfies Notice);
  };
  // Files go first, so that they are saved by the time the program says so.
  const outbox = new Outbox((notice) => (postDisk(), port.postMessage(notice)), realNow);
  const questions = new Map<number, (reply: never) => void>();
  let asked = 0;
  const ask = <T>(notice: (question: number) => Notice) =>
    new Promise<T>((resolve, reject) => {
      questions.set(++asked, (reply: { value: T } | { error: string }) =>
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.value),
      );
      outbox.send(notice(asked));
    });

  // Hosts report unhandled rejections in order, so one of our own marks the end of the line.
  const markers = new Set<unknown>();
  onRejection((reason) => {
    if (markers.delete(reason)) nextTask(reason as () => void);
    else world.uncaught(reason, "unhandledRejection");
  });
  onException((error) => world.uncaught(error, "uncaughtException"));

  const host: Host = {
    nextTask(callback) {
      outbox.yielded();
      nextTask(callback);
    },
    rejectionsReported: () =>
      new Promise((resolve) => {
        markers.add(resolve);
        void Promise.reject(resolve);
      }),
    loadLibrary: (name) => ask((question) => ({ notice: "library", question, name })),
  };
  // Libraries may read the clock or the environment as they load.
  enter(new World({ seed: 0 }));
  const libraries = new Libraries(host, platform.runScript);
  installGlobals(libraries);

  const watcher = {
    onEvent: outbox.event.bind(outbox),
    onFailure: (failure: NonNullable<World["failure"]>) =>
      outbox.send({ notice: "failed", failure }),
    onRunaway: () => outbox.send({ notice: "runaway" }),
  };
  const session = (program: Program, seed: number) => {
    outbox.send({ notice: "alive" });
    return new Session(program, seed, host, libraries);
  };
  const readLine = () => ask<Typed>((question) => ({ notice: "line", question }));

  const warmUp = new WarmUp(platform.after);
  let live: LiveRun | undefined;
  const runner: Runner = {
    prepare: (program) => warmUp.prepare(session(program, 0)),
    async run(program, seed, interactive, plan) {
      live = plan && new LiveRun(plan, createLiveHost(platform, outbox));
      const options = { ...watcher, live, ...(interactive && { readLine }) };
      await warmUp.end();
      return run(session(program, seed), options)
        .finally(() => (postDisk(), outbox.flush()))
        .finally(platform.onJobDone);
    },
    hear: (news) => live?.hear(news),
    async check(program, seed, which) {
      await warmUp.end();
      hardenBuiltins();
      return runChecks(
        session(program, seed),
        {
          ...watcher,
          onNames: (names) => outbox.send({ notice: "check-names", names }),
          onResult: (result) => outbox.send({ notice: "check-result", result }),
          onProgress: (progress) => outbox.send({ notice: "gauntlet-progress", progress }),
          onSchedule: (schedule) => outbox.send({ notice: "gauntlet-schedule", schedule }),
        },
        which,
      ).finally(platform.onJobDone);
    },
    answer(question, reply) {
      questions.get(question)?.(reply as never);
      questions.delete(question);
    },
  };
  expose(runner, port);
}
