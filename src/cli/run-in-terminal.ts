import { writeFile } from "node:fs/promises";
import { createInterface, type Interface } from "node:readline";
import type { RunOptions, Typed } from "../sandbox/jobs";
import { createNodeSandbox } from "../sandbox/node/sandbox";
import type { programOnDisk } from "./program-on-disk";
import type { RunFlags } from "./run";

/** A second Ctrl-C this soon ends a live run, whatever the program made of the first. */
const INSISTING_MS = 1000;

/** Standard input and Ctrl-C, as a sandbox wants them. Input is left alone until it is asked for. */
class Keyboard {
  readonly stop = new AbortController();
  #reader?: Interface;
  #lines?: AsyncIterator<string>;
  #nextLine?: Promise<IteratorResult<string>>;
  #answer?: (typed: Typed) => void;
  /** In a live run, passes Ctrl-C to a program that is not at a prompt. */
  interrupt?: () => void;
  #interruptedAt = -Infinity;
  #onInterrupt = () => {
    if (this.#answer) return this.#give("interrupt");
    const insists = performance.now() - this.#interruptedAt < INSISTING_MS;
    this.#interruptedAt = performance.now();
    if (this.interrupt && !insists) this.interrupt();
    else this.stop.abort();
  };

  constructor() {
    process.on("SIGINT", this.#onInterrupt);
  }

  readLine(): Promise<Typed> {
    this.#reader ??= createInterface({ input: process.stdin, crlfDelay: Infinity });
    this.#lines ??= this.#reader[Symbol.asyncIterator]();
    // After Ctrl-C the earlier read is still waiting, and its line must not be lost.
    const next = (this.#nextLine ??= this.#lines.next());
    return new Promise((resolve) => {
      this.#answer = resolve;
      void next.then(({ done, value }) => {
        if (this.#answer !== resolve) return;
        this.#nextLine = undefined;
        this.#give(done ? "end" : { line: value });
      });
    });
  }

  close(): void {
    process.off("SIGINT", this.#onInterrupt);
    this.#reader?.close();
    if (this.#reader) process.stdin.destroy();
  }

  #give(typed: Typed): void {
    this.#answer?.(typed);
    this.#answer = undefined;
  }
}

/** Standard output gets only what the program printed there. Gives the exit code. */
export async function runInTerminal(
  { program, report }: ReturnType<typeof programOnDisk>,
  flags: RunFlags,
  onDisk?: RunOptions["onDisk"],
): Promise<number> {
  const live = flags.live ? (await import("./run-live")).goLive(flags, process.env) : undefined;
  const keyboard = new Keyboard();
  // Whoever read the output has gone, as `head` does.
  process.stdout.on("error", () => keyboard.stop.abort());
  const result = await createNodeSandbox()
    .run(program, {
      seed: flags.seed,
      signal: keyboard.stop.signal,
      live: live?.broker,
      onInterruptible: (interrupt) => (keyboard.interrupt = interrupt),
      readLine: () => keyboard.readLine(),
      onDisk,
      onEvents(events) {
        for (const event of events)
          if (event.type === "output") process[event.stream].write(event.text);
      },
    })
    .finally(() => keyboard.close());

  const { trace, failure, findings, exitCode } = result;
  if (failure) console.error(report(failure));
  for (const { message, source } of findings) {
    console.error(report({ message: `Note: ${message}`, stack: source ? [source] : [] }));
  }
  live?.report(result);
  if (flags.trace) await writeFile(flags.trace, JSON.stringify(trace));
  return exitCode;
}
