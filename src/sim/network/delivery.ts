import type { Fault, HeaderMap } from "../../trace/events";
import type { WireReply, WireStream } from "../wire";
import { connectionError } from "./faults";
import type { Clock, Receiver } from "./receiver";

const encoder = new TextEncoder();

/** Cuts bytes as a real connection may: inside lines, and inside the first wide character. */
function cutAwkwardly(bytes: Uint8Array, random: () => number): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  const insideCharacter = bytes.findIndex((byte) => (byte & 0xc0) === 0x80);
  // Long streams get longer chunks, so that their number stays modest.
  const longest = Math.max(320, bytes.length / 100);
  for (let start = 0; start < bytes.length;) {
    let end = start + 1 + Math.floor(random() * longest);
    if (start < insideCharacter && end > insideCharacter) end = insideCharacter;
    chunks.push(bytes.slice(start, end));
    start = end;
  }
  return chunks;
}

/** Carries one answer to its receiver: on time, and damaged as its fault says. */
export class Delivery {
  /** Added to the answer's own. */
  headers?: HeaderMap;
  readonly dueAt: number;
  #cancelled = false;
  #stop?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly receiver: Receiver,
    private readonly plan: { delayMs: number; fault?: Fault; eager: boolean },
  ) {
    this.dueAt = clock.now() + plan.delayMs;
  }

  cancel(): void {
    this.#cancelled = true;
    this.#stop?.();
  }

  fail(error: TypeError): void {
    this.#at(this.dueAt, () => this.receiver.fail(error));
  }

  send(answer: WireReply | WireStream): void {
    const { fault, delayMs, eager } = this.plan;
    if (fault === "lost") return;
    const { status } = answer;
    const headers = this.headers ? { ...answer.headers, ...this.headers } : answer.headers;
    const breaks = status < 300 && (fault === "stall" || fault === "cut");
    if ("body" in answer && !breaks) {
      return this.#at(this.dueAt, () => this.receiver.reply({ ...answer, headers }));
    }

    const text = "body" in answer ? firstHalf(answer.body) : this.#framesOf(answer).join("");
    if (eager && delayMs === 0 && !fault)
      return this.receiver.reply({ status, headers, body: text });
    const chunks = cutAwkwardly(encoder.encode(text), () => this.clock.random());
    const step = (index: number) => {
      const left = (chunks.length - index) / (chunks.length + 1);
      this.#at(this.dueAt - Math.round(delayMs * left), () => {
        if (index === 0) this.receiver.open(status, headers);
        else this.receiver.write(chunks[index - 1]!);
        if (index < chunks.length) step(index + 1);
        else if (fault !== "stall") this.receiver.close();
      });
    };
    step(0);
  }

  /** Passes on a route's response as its handler writes it. */
  async forward(response: Response): Promise<void> {
    const { status, body } = response;
    const headers = { ...Object.fromEntries(response.headers), ...this.headers };
    if (!body) return this.send({ status, headers, body: "" });
    if (this.plan.fault) {
      const text = await response.text();
      if (!headers["content-type"]?.includes("event-stream")) {
        return this.send({ status, headers, body: text });
      }
      const overload = () => ['event: error\ndata: {"error":"Overloaded"}\n\n'];
      return this.send({ status, headers, frames: framesOf(text), overload });
    }
    const reader = body.getReader();
    const pump = async () => {
      const { done, value } = await reader.read();
      if (this.#cancelled) return;
      if (done) return this.receiver.close();
      this.receiver.write(typeof value === "string" ? encoder.encode(value) : value);
      // A turn of the clock between chunks lets the client read each before the next.
      this.#stop = this.clock.after(0, next);
    };
    const next = () =>
      void pump().catch(() => {
        this.receiver.fail(connectionError("UND_ERR_SOCKET", "other side closed", "terminated"));
      });
    this.#at(this.dueAt, () => {
      this.receiver.open(status, headers);
      next();
    });
  }

  #framesOf(stream: WireStream): string[] {
    const { fault } = this.plan;
    if (!fault) return stream.frames;
    // Halfway is past the opening events and before any that would mark the reply as whole.
    const sent = Math.floor(stream.frames.length / 2);
    const frames = stream.frames.slice(0, sent);
    return fault === "error-event" ? [...frames, ...stream.overload(sent)] : frames;
  }

  #at(time: number, action: () => void): void {
    if (this.#cancelled) return;
    if (this.plan.eager && this.plan.delayMs === 0) return action();
    this.#stop = this.clock.after(Math.max(0, time - this.clock.now()), action);
  }
}

export function framesOf(stream: string): string[] {
  return stream.split(/(?<=\r?\n\r?\n)/);
}

function firstHalf(text: string): string {
  return text.slice(0, text.length / 2);
}
