import type { Block, Reply, Usage } from "./messages";

type Delta =
  | { type: "text_delta"; text: string }
  | { type: "input_json_delta"; partial_json: string }
  | { type: "thinking_delta"; thinking: string }
  | { type: "signature_delta"; signature: string };

/** The data of one event in a Messages stream. The API may add more types. */
export type StreamEvent =
  | { type: "message_start"; message: { usage: Usage } }
  | { type: "content_block_start"; index: number; content_block: Block }
  | { type: "content_block_delta"; index: number; delta: Delta }
  | { type: "message_delta"; delta: { stop_reason: string }; usage: Usage }
  | { type: "error"; error: { type: string; message: string } }
  | { type: "content_block_stop" | "message_stop" | "ping" };

/** The status was 200, but no whole reply came. */
export class StreamError extends Error {
  override name = "StreamError";
}

/** Joins events into a reply. It does not ask whether they are all there. */
export function buildReply(events: StreamEvent[]): Reply {
  const parts: { block: Block; deltas: Delta[] }[] = [];
  let stop_reason = "";
  let usage: Usage = { input_tokens: 0, output_tokens: 0 };
  for (const event of events) {
    if (event.type === "message_start") {
      usage = event.message.usage;
    } else if (event.type === "content_block_start") {
      parts[event.index] = { block: event.content_block, deltas: [] };
    } else if (event.type === "content_block_delta") {
      parts[event.index]?.deltas.push(event.delta);
    } else if (event.type === "message_delta") {
      stop_reason = event.delta.stop_reason;
      usage = { ...usage, output_tokens: event.usage.output_tokens };
    }
  }
  const content = parts.flatMap(({ block, deltas }) => {
    try {
      return fill({ ...block }, deltas);
    } catch {
      // Half a call, as after max_tokens, is left out and never repaired.
      if (stop_reason !== "tool_use") return [];
      throw new StreamError("A tool call's input is not JSON.");
    }
  });
  return { content, stop_reason, usage };
}

function fill(block: Block, deltas: Delta[]): Block {
  let json = "";
  for (const delta of deltas) {
    if (delta.type === "input_json_delta") json += delta.partial_json;
    if (block.type === "text" && "text" in delta) block.text += delta.text;
    if (block.type !== "thinking") continue;
    if ("thinking" in delta) block.thinking += delta.thinking;
    if ("signature" in delta) block.signature = delta.signature;
  }
  if (block.type === "tool_use") block.input = JSON.parse(json || "{}");
  return block;
}
