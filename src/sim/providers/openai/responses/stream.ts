import type * as Sdk from "openai/resources/responses/responses";
import { deltasOf, namedFrame } from "../../shared/frames";
import type { Stream } from "../../shared/host";
import { errorOf, OVERLOADED } from "../errors";
import type { OutputItem, WireResponse } from "./reply";

type Unnumbered<Event> = Event extends unknown
  ? Omit<Event, "sequence_number"> & { sequence_number?: number }
  : never;
type Send = (event: Unnumbered<Sdk.ResponseStreamEvent>) => void;

/** `json` is the whole response, which the store has already needed as text. */
export function streamOf(response: WireResponse, json: string): Stream {
  const frames: string[] = [];
  const send: Send = (event) => {
    event.sequence_number = frames.length;
    frames.push(namedFrame(event));
  };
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
    send({ type: "response.output_item.added", output_index, item: emptied(item) });
    if (item.type === "message") sendMessage(send, item, output_index);
    else if (item.type === "reasoning") sendSummary(send, item, output_index);
    else sendArguments(send, item, output_index);
    send({ type: "response.output_item.done", output_index, item });
  });
  const last = response.status === "completed" ? "response.completed" : "response.incomplete";
  frames.push(responseFrame(last, frames.length, json));
  return { frames, overload: (sent) => overloadFrames(begun, sent) };
}

function responseFrame(type: Sdk.ResponseStreamEvent["type"], sequence: number, json: string) {
  return `event: ${type}\ndata: {"type":"${type}","sequence_number":${sequence},"response":${json}}\n\n`;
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

function sendMessage(send: Send, item: Sdk.ResponseOutputMessage, output_index: number): void {
  const part = item.content[0]!;
  const item_id = item.id;
  const at = { item_id, output_index, content_index: 0 };
  if (part.type === "refusal") {
    send({ type: "response.content_part.added", ...at, part: { ...part, refusal: "" } });
    for (const delta of deltasOf(part.refusal))
      send({ type: "response.refusal.delta", ...at, delta });
    send({ type: "response.refusal.done", ...at, refusal: part.refusal });
  } else {
    send({ type: "response.content_part.added", ...at, part: { ...part, text: "" } });
    for (const delta of deltasOf(part.text)) {
      send({ type: "response.output_text.delta", ...at, delta, logprobs: [] });
    }
    send({ type: "response.output_text.done", ...at, text: part.text, logprobs: [] });
  }
  send({ type: "response.content_part.done", ...at, part });
}

function sendSummary(send: Send, item: Sdk.ResponseReasoningItem, output_index: number): void {
  const [part] = item.summary;
  if (!part) return;
  const at = { item_id: item.id, output_index, summary_index: 0 };
  send({ type: "response.reasoning_summary_part.added", ...at, part: { ...part, text: "" } });
  for (const delta of deltasOf(part.text)) {
    send({ type: "response.reasoning_summary_text.delta", ...at, delta });
  }
  send({ type: "response.reasoning_summary_text.done", ...at, text: part.text });
  send({ type: "response.reasoning_summary_part.done", ...at, part });
}

function sendArguments(send: Send, item: Sdk.ResponseFunctionToolCall, output_index: number) {
  const at = { item_id: item.id!, output_index };
  for (const delta of deltasOf(item.arguments)) {
    send({ type: "response.function_call_arguments.delta", ...at, delta });
  }
  send({ type: "response.function_call_arguments.done", ...at, arguments: item.arguments });
}
