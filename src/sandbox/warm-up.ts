import { MAIN } from "../runtime/program";
import { rehearse } from "../runtime/rehearsal";
import type { Session } from "../runtime/session";

/** A job that is already on its way should not find the worker busy. */
const LULL_MS = 30;

/** What a worker does while it waits for its job. */
export class WarmUp {
  #linking = 0;
  #rehearsal?: Promise<void>;
  #ended = false;

  constructor(private readonly after: (ms: number, callback: () => void) => void) {}

  async prepare(session: Session): Promise<void> {
    const { setup, checks } = session.program;
    this.#linking++;
    // Libraries must not load in the rehearsal's world.
    await this.#rehearsal;
    // Code that does not link yet is the job's to report.
    await session.link([MAIN, ...setup, ...checks]).catch(() => {});
    this.#linking--;
    this.after(LULL_MS, () => {
      if (!this.#ended && this.#linking === 0) this.#rehearsal ??= rehearse(session);
    });
  }

  /** Settles when the job has the worker to itself. */
  async end(): Promise<void> {
    this.#ended = true;
    await this.#rehearsal;
  }
}
