import type {
  ContentBlock,
  Message,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages";
import { deltasOf, namedFrame, quoted } from "../../shared/frames";
import type { GeneratedCall } from "../../shared/generation";
import type { Stream } from "../../shared/host";
import { envelope, rejectionWith } from "../errors";

const PING = namedFrame({ type: "ping" });
const STOP = namedFrame({ type: "message_stop" });
const OVERLOAD = namedFrame(envelope(rejectionWith(529), null));

export function streamOf(message: Message, calls: GeneratedCall[]): Stream {
  const frames: string[] = [];
  const send = (event: RawMessageStreamEvent) => frames.push(namedFrame(event));
  const { content, stop_reason, stop_sequence, stop_details, usage } = message;

  send({
    type: "message_start",
    message: {
      ...message,
      content: [],
      stop_reason: null,
      stop_sequence: null,
      stop_details: null,
      usage: {
        ...usage,
        output_tokens: Math.min(1, usage.output_tokens),
        output_tokens_details: null,
      },
    },
  });
  const cutJson = calls.at(-1)?.isCut ? calls.at(-1)!.json : undefined;
  content.forEach((block, index) => {
    const [content_block, deltas] = unfold(
      block,
      index === content.length - 1 ? cutJson : undefined,
    );
    send({ type: "content_block_start", index, content_block });
    if (index === 0) frames.push(PING);
    const opening = `event: content_block_delta\ndata: {"type":"content_block_delta","index":${index}`;
    for (const delta of deltas) frames.push(`${opening},"delta":${delta}}\n\n`);
    send({ type: "content_block_stop", index });
  });
  send({
    type: "message_delta",
    delta: { stop_reason, stop_sequence, stop_details, container: null },
    usage: {
      input_tokens: usage.input_tokens,
      cache_creation_input_tokens: usage.cache_creation_input_tokens,
      cache_read_input_tokens: usage.cache_read_input_tokens,
      output_tokens: usage.output_tokens,
      output_tokens_details: usage.output_tokens_details,
      server_tool_use: null,
    },
  });
  frames.push(STOP);
  return { frames, overload: () => [OVERLOAD] };
}

/** A delta as JSON. Its type and field are held to the SDK's. */
function delta<Type extends RawContentBlockDelta["type"]>(
  type: Type,
  field: keyof Extract<RawContentBlockDelta, { type: Type }> & string,
): (text: string) => string {
  return (text) => `{"type":"${type}","${field}":${quoted(text)}}`;
}

const textDelta = delta("text_delta", "text");
const thinkingDelta = delta("thinking_delta", "thinking");
const signatureDelta = delta("signature_delta", "signature");
const jsonDelta = delta("input_json_delta", "partial_json");

/** A block as it starts, and the deltas that fill it. */
function unfold(block: ContentBlock, cutJson?: string): [ContentBlock, string[]] {
  switch (block.type) {
    case "text":
      return [{ ...block, text: "" }, deltasOf(block.text).map(textDelta)];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        [...deltasOf(block.thinking).map(thinkingDelta), signatureDelta(block.signature)],
      ];
    case "tool_use": {
      const json = cutJson ?? JSON.stringify(block.input);
      // A call with no arguments sends no JSON at all, only the empty first delta.
      const parts = ["", ...(json === "{}" ? [] : deltasOf(json))];
      return [{ ...block, input: {} }, parts.map(jsonDelta)];
    }
    default:
      return [block, []];
  }
}
