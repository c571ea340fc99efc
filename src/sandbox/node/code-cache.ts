import { Script } from "node:vm";
import type { MessagePort } from "node:worker_threads";

/** V8's bytecode for our own scripts, by name. It holds nothing of any program or its state. */
export type Bytecode = Map<string, Uint8Array>;

export interface Inheritance {
  bytecode: Bytecode;
  /** Where to leave bytecode for later workers. */
  heirs: MessagePort;
  /** Whether to leave it for every script, rather than for those that had none. */
  renew: boolean;
}

/**
 * Compiling the runner and its libraries is most of a short job, so a worker starts from the
 * bytecode of earlier ones. V8 compiles a function when it is first called, and so the bytecode is
 * taken when the job is done.
 */
export class CodeCache {
  #toLeave = new Map<string, Script>();

  constructor(private readonly inheritance?: Inheritance) {}

  run(source: string, name: string): unknown {
    const cachedData = this.inheritance?.bytecode.get(name);
    const script = new Script(source, { filename: name, cachedData });
    if (!cachedData || this.inheritance?.renew) this.#toLeave.set(name, script);
    return script.runInThisContext();
  }

  leave(): void {
    for (const [name, script] of this.#toLeave) {
      this.inheritance?.heirs.postMessage([name, script.createCachedData()]);
    }
  }
}
