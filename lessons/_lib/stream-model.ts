import { buildReply, StreamError, type StreamEvent } from "./build-reply";
import type { Prompt } from "./call-model";
import { readEvents } from "./event-stream";
import type { Reply } from "./messages";
import { openStream } from "./open-stream";

export interface StreamOptions {
  /** Gets each piece of text as it arrives. */
  onText?: (text: string) => void;
  /** The longest silence to put up with. */
  idleMs?: number;
  signal?: AbortSignal;
}

/** Like `callModel`, but streamed. It returns a whole reply, or throws. */
export async function streamModel(
  prompt: Prompt,
  { onText, idleMs = 60_000, signal }: StreamOptions = {},
): Promise<Reply> {
  const idle = new AbortController();
  const giveUp = () => idle.abort(new StreamError("The stream stalled."));
  const either = AbortSignal.any([idle.signal, signal ?? idle.signal]);
  let timer = setTimeout(giveUp, idleMs);
  const events: StreamEvent[] = [];
  try {
    for await (const { data } of readEvents(await openStream(prompt, either))) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, idleMs);
      const event: StreamEvent = JSON.parse(data);
      if (event.type === "error") throw new StreamError(event.error.message);
      if (event.type === "message_stop") return buildReply(events);
      if (event.type === "content_block_delta" && "text" in event.delta) {
        onText?.(event.delta.text);
      }
      events.push(event);
    }
    throw new StreamError("The stream ended early.");
  } finally {
    clearTimeout(timer);
  }
}
