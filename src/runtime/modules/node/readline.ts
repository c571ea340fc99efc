import EventEmitter from "events";
import { world } from "../../world/current";
import type { InputReader } from "../../world/input";
import { abortError } from "./timers";

interface Options {
  output?: { write(text: string): unknown };
  prompt?: string;
  signal?: AbortSignal;
}

interface Asker {
  line(text: string): void;
  closed(): void;
}

/** `readline`'s interface, over the lines that the learner types. */
export class Interface extends EventEmitter {
  closed = false;
  #askers: Asker[] = [];
  #paused = false;
  #prompt: string;
  readonly #output: Options["output"];

  readonly #reader: InputReader = {
    wants: () => {
      if (this.#askers.length > 0) return "asking";
      if (!this.#paused && this.listenerCount("line") > 0) return "listening";
    },
    line: (text) => {
      const asker = this.#askers.shift();
      if (asker) asker.line(text);
      else this.emit("line", text);
    },
    end: () => this.close(),
    interrupt: () => this.emit("SIGINT"),
  };

  constructor({ output, prompt = "> ", signal }: Options) {
    super();
    this.#output = output;
    this.#prompt = prompt;
    this.#attach();
    signal?.addEventListener("abort", () => this.close());
  }

  /** Serves both modules: with a callback it is `node:readline`'s, without one `/promises`'s. */
  question(query: string, ...rest: ({ signal?: AbortSignal } | ((line: string) => void))[]) {
    const callback = rest.find((argument) => typeof argument === "function");
    const signal = rest.find((argument) => typeof argument === "object")?.signal;
    const answer = new Promise<string>((resolve, reject) => {
      if (world.halted) return;
      if (signal?.aborted) throw abortError(signal.reason);
      const abandon = () => void (world.input.abandoned = true);
      if (this.closed) {
        if (world.input.ended) return abandon();
        throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
      }
      this.#output?.write(query);
      const asker = this.#ask({ line: resolve, closed: abandon });
      signal?.addEventListener("abort", () => {
        this.#askers = this.#askers.filter((other) => other !== asker);
        reject(abortError(signal.reason));
      });
    });
    return callback ? void answer.then(callback) : answer;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    while (!this.closed) {
      const line = await new Promise<string | void>((resolve) =>
        this.#ask({ line: resolve, closed: resolve }),
      );
      if (typeof line === "string") yield line;
    }
  }

  prompt(): void {
    this.#paused = false;
    this.#attach();
    this.#output?.write(this.#prompt);
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  pause(): this {
    this.#paused = true;
    return this;
  }

  resume(): this {
    this.#paused = false;
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    world.input.readers.delete(this.#reader);
    for (const asker of this.#askers.splice(0)) asker.closed();
    this.emit("close");
  }

  #ask(asker: Asker): Asker {
    this.#attach();
    this.#askers.push(asker);
    return asker;
  }

  /** An interface made while a module was imported is used later, in a check's world. */
  #attach(): void {
    if (!this.closed) world.input.readers.add(this.#reader);
  }
}

export const readline = {
  Interface,
  createInterface: (options: Options, output?: Options["output"]) =>
    new Interface(output ? { output } : options),
};
