import type { Trace } from "../trace/events";
import type { Notice } from "./protocol";

/** Up to here each line is posted as it is printed, so an endless loop right after it loses none. */
const PROMPT_POSTS = 5000;
/** Likewise, other events go out at each of the first turns of a run or of a check. */
const PROMPT_TURNS = 200;
const LARGEST_BATCH = 2000;
const HEARTBEAT_MS = 50;

/** Carries events out of the worker: at once while there are few, in batches in a flood. */
export class Outbox {
  #events: Trace = [];
  #posts = 0;
  #turns = 0;
  #lastBeat = 0;

  constructor(
    private readonly post: (notice: Notice) => void,
    private readonly realNow: () => number,
  ) {}

  event(event: Trace[number]): void {
    const prompt = event.type === "output" && this.#posts < PROMPT_POSTS;
    if (this.#events.push(event) >= LARGEST_BATCH || prompt) this.flush();
  }

  /** The program has returned to the event loop. */
  yielded(): void {
    const now = this.realNow();
    if (now - this.#lastBeat >= HEARTBEAT_MS) {
      this.#lastBeat = now;
      this.send({ notice: "alive" });
    } else if (this.#events.length > 0 && this.#turns++ < PROMPT_TURNS) {
      this.flush();
    }
  }

  send(notice: Notice): void {
    if (notice.notice === "check-result") this.#turns = 0;
    this.flush();
    this.post(notice);
  }

  flush(): void {
    if (this.#events.length === 0) return;
    this.#posts++;
    this.post({ notice: "events", events: this.#events });
    this.#events = [];
  }
}
