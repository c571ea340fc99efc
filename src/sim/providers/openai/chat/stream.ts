import type {
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionMessage,
  ChatCompletionMessageFunctionToolCall,
} from "openai/resources/chat/completions";
import { dataFrame, deltasOf, quoted } from "../../shared/frames";
import type { Stream } from "../../shared/host";
import { errorOf, OVERLOADED } from "../errors";
import type { ChatRequest } from "./request";

const jsonOf = (delta: ChatCompletionChunk.Choice.Delta) => JSON.stringify(delta);

const DONE = "data: [DONE]\n\n";
const OVERLOAD = dataFrame({ error: errorOf(OVERLOADED) });

export function streamOf(completion: ChatCompletion, body: ChatRequest): Stream {
  const { id, created, model, service_tier, usage } = completion;
  const reportsUsage = body.stream_options?.include_usage;
  const head: Omit<ChatCompletionChunk, "choices"> = {
    id,
    object: "chat.completion.chunk",
    created,
    model,
    service_tier,
    usage: reportsUsage ? null : undefined,
  };
  // All chunks open alike, and writing that once is most of a stream's speed.
  const opening = `data: ${JSON.stringify(head).slice(0, -1)},"choices":[`;
  const frames: string[] = [];

  // The SDK parses a strict call as soon as another begins, so those must come one at a time.
  const interleaves = !body.tools?.some((tool) => tool.function.strict);
  for (const { index, message, finish_reason } of completion.choices) {
    const start = `${opening}{"index":${index},"delta":`;
    for (const delta of deltasOfMessage(message, interleaves)) {
      frames.push(`${start}${delta},"logprobs":null,"finish_reason":null}]}\n\n`);
    }
    frames.push(`${start}{},"logprobs":null,"finish_reason":${quoted(finish_reason)}}]}\n\n`);
  }
  if (reportsUsage) {
    frames.push(dataFrame({ ...head, usage, choices: [] } satisfies ChatCompletionChunk));
  }
  frames.push(DONE);
  return { frames, overload: () => [OVERLOAD] };
}

/** As JSON. */
function deltasOfMessage(message: ChatCompletionMessage, interleaves: boolean): string[] {
  const { role, content, refusal, tool_calls = [] } = message;
  const deltas = [jsonOf({ role, content: content === null ? null : "", refusal: null })];
  for (const piece of deltasOf(content ?? "")) deltas.push(`{"content":${quoted(piece)}}`);
  for (const piece of deltasOf(refusal ?? "")) deltas.push(jsonOf({ refusal: piece }));

  const calls = (tool_calls as ChatCompletionMessageFunctionToolCall[]).map(deltasOfCall);
  for (const call of interleaves ? inTurns(calls) : calls.flat())
    deltas.push(jsonOf({ tool_calls: [call] }));
  return deltas;
}

/** Only the first has the call's id and name. The rest are told apart by `index` alone. */
function deltasOfCall(
  call: ChatCompletionMessageFunctionToolCall,
  index: number,
): ChatCompletionChunk.Choice.Delta.ToolCall[] {
  return [
    { index, ...call, function: { name: call.function.name, arguments: "" } },
    ...deltasOf(call.function.arguments).map((piece) => ({
      index,
      function: { arguments: piece },
    })),
  ];
}

function inTurns<Item>(lists: Item[][]): Item[] {
  const rounds: Item[][] = [];
  for (const list of lists) list.forEach((item, round) => (rounds[round] ??= []).push(item));
  return rounds.flat();
}
