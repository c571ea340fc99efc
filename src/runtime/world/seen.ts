import type { HeaderMap, TraceEvent } from "../../trace/events";
import { TextUnpacker } from "../../trace/packed-text";
import { jsonOrText } from "../../trace/requests/lenient";
import type { SeenRequest } from "../course-api";

interface Progress {
  status: number;
  responseHeaders: HeaderMap;
  endedAt?: number;
}

/** Folds a trace into what checks read: `sim.requests` and `sim.output`. */
export class Seen {
  readonly requests: SeenRequest[] = [];
  readonly output: string[] = [];
  /** The request that a check last looked at: if an assertion fails next, it is about that one. */
  lastRead?: number;
  #progress: Progress[] = [];
  #bodies = new TextUnpacker();
  #lineIsOpen = false;

  constructor(private readonly now: () => number) {}

  add(event: TraceEvent): void {
    if (event.type === "request") this.#addRequest(event);
    else if (event.type === "output") this.#addOutput(event.text);
    else if (event.type === "input") this.#lineIsOpen = false;
    else if (event.type === "end") this.#progress[event.request]!.endedAt = event.at;
    else if (event.type === "response") {
      const { status, headers: responseHeaders } = event;
      Object.assign(this.#progress[event.request]!, {
        status,
        responseHeaders,
      });
    }
  }

  #addOutput(text: string): void {
    const lines = text.split("\n");
    const closed = lines.at(-1) === "";
    if (closed) lines.pop();
    for (const line of lines) {
      this.output.push(this.#lineIsOpen ? this.output.pop() + line : line);
      this.#lineIsOpen = false;
    }
    this.#lineIsOpen = !closed;
  }

  #addRequest(event: TraceEvent & { type: "request" }): void {
    const { request } = event;
    const progress: Progress = (this.#progress[request] = { status: 0, responseHeaders: {} });
    this.#bodies.add(request, event.body);
    let body: unknown;
    const readBody = () =>
      (body ??= event.body ? jsonOrText(this.#bodies.text(request)) : undefined);
    const now = this.now;
    const read = <T>(value: T) => ((this.lastRead = request), value);
    const seen: SeenRequest = {
      get method() {
        return read(event.method);
      },
      get url() {
        return read(event.url);
      },
      get headers() {
        return read(event.headers);
      },
      get body() {
        return read(readBody());
      },
      get status() {
        return read(progress.status);
      },
      get responseHeaders() {
        return read(progress.responseHeaders);
      },
      get startedAt() {
        return read(event.at);
      },
      // A gap is read as `later.startedAt - earlier.endedAt`, and is about the later request.
      get endedAt() {
        return progress.endedAt ?? now();
      },
    };
    Object.defineProperty(seen, Symbol.for("nodejs.util.inspect.custom"), {
      value: () => ({ ...seen }),
    });
    this.requests.push(seen);
  }
}
