import type * as Sdk from "openai/resources/responses/responses";
import { deltasOf, namedFrame, quoted } from "../../shared/frames";
import type { Stream } from "../../shared/host";
import { errorOf, OVERLOADED } from "../errors";
import type { OutputItem, WireResponse } from "./reply";

type Event = Sdk.ResponseStreamEvent;
type Without<Each, Key extends string> = Each extends unknown ? Omit<Each, Key> : never;
type DeltaEvent = Without<Extract<Event, { delta: string }>, "sequence_number" | "delta">;

/** Frames that number their events. */
class Events {
  readonly frames: string[] = [];

  send(event: Without<Event, "sequence_number">): void {
    this.frames.push(frame(event.type, JSON.stringify(event).slice(1, -1), this.frames.length));
  }

  /** Sends the text in pieces, as events that are otherwise alike. */
  sendDeltas(text: string, event: DeltaEvent): void {
    const fields = JSON.stringify(event).slice(1, -1);
    for (const delta of deltasOf(text)) {
      this.frames.push(frame(event.type, `${fields},"delta":${quoted(delta)}`, this.frames.length));
    }
  }
}

function frame(type: string, fields: string, sequence: number): string {
  return `event: ${type}\ndata: {${fields},"sequence_number":${sequence}}\n\n`;
}

/** `json` is the whole response, which the store has already needed as text. */
export function streamOf(response: WireResponse, json: string): Stream {
  const events = new Events();
  const { frames } = events;
  const begun: WireResponse = {
    ...response,
    status: "in_progress",
    completed_at: null,
    incomplete_details: null,
    output: [],
    usage: null,
  };
  const begunJson = JSON.stringify(begun);

  frames.push(responseFrame("response.created", 0, begunJson));
  frames.push(responseFrame("response.in_progress", 1, begunJson));
  response.output.forEach((item, output_index) => {
    events.send({ type: "response.output_item.added", output_index, item: emptied(item) });
    if (item.type === "message") sendMessage(events, item, output_index);
    else if (item.type === "reasoning") sendSummary(events, item, output_index);
    else sendArguments(events, item, output_index);
    events.send({ type: "response.output_item.done", output_index, item });
  });
  const last = response.status === "completed" ? "response.completed" : "response.incomplete";
  frames.push(responseFrame(last, frames.length, json));
  return { frames, overload: (sent) => overloadFrames(begun, sent) };
}

function responseFrame(type: Event["type"], sequence: number, json: string) {
  return frame(type, `"type":"${type}","response":${json}`, sequence);
}

/** The wire nests the error, although the SDK's type for this event is flat. */
function overloadFrames(begun: WireResponse, sent: number): string[] {
  const error = errorOf(OVERLOADED);
  const event = { type: "error", sequence_number: sent, error };
  const failed = {
    ...begun,
    status: "failed",
    error: { code: error.code, message: error.message },
  };
  return [namedFrame(event), responseFrame("response.failed", sent + 1, JSON.stringify(failed))];
}

function emptied(item: OutputItem): OutputItem {
  if (item.type === "reasoning") return { ...item, summary: [] };
  if (item.type === "message") return { ...item, status: "in_progress", content: [] };
  return { ...item, status: "in_progress", arguments: "" };
}

function sendMessage(events: Events, item: Sdk.ResponseOutputMessage, output_index: number): void {
  const part = item.content[0]!;
  const item_id = item.id;
  const at = { item_id, output_index, content_index: 0 };
  if (part.type === "refusal") {
    events.send({ type: "response.content_part.added", ...at, part: { ...part, refusal: "" } });
    events.sendDeltas(part.refusal, { type: "response.refusal.delta", ...at });
    events.send({ type: "response.refusal.done", ...at, refusal: part.refusal });
  } else {
    events.send({ type: "response.content_part.added", ...at, part: { ...part, text: "" } });
    events.sendDeltas(part.text, { type: "response.output_text.delta", ...at, logprobs: [] });
    events.send({ type: "response.output_text.done", ...at, text: part.text, logprobs: [] });
  }
  events.send({ type: "response.content_part.done", ...at, part });
}

function sendSummary(events: Events, item: Sdk.ResponseReasoningItem, output_index: number): void {
  const [part] = item.summary;
  if (!part) return;
  const at = { item_id: item.id, output_index, summary_index: 0 };
  events.send({
    type: "response.reasoning_summary_part.added",
    ...at,
    part: { ...part, text: "" },
  });
  events.sendDeltas(part.text, { type: "response.reasoning_summary_text.delta", ...at });
  events.send({ type: "response.reasoning_summary_text.done", ...at, text: part.text });
  events.send({ type: "response.reasoning_summary_part.done", ...at, part });
}

function sendArguments(events: Events, item: Sdk.ResponseFunctionToolCall, output_index: number) {
  const at = { item_id: item.id!, output_index };
  events.sendDeltas(item.arguments, { type: "response.function_call_arguments.delta", ...at });
  events.send({ type: "response.function_call_arguments.done", ...at, arguments: item.arguments });
}
