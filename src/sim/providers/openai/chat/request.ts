import type * as Sdk from "openai/resources/chat/completions";
import {
  anyObject,
  boolean,
  integer,
  list,
  nonEmptyList,
  oneOf,
  string,
  stringOr,
  union,
  unsimulated,
  type Shape,
} from "../../shared/shape";
import {
  breakpoint,
  callArguments,
  closed,
  commonSettings,
  effort,
  fileId,
  functionFields,
  name,
  open,
  toolMode,
  verbosity,
} from "../shapes";

export interface ChatMessage {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  content?: unknown;
  refusal?: string | null;
  tool_calls?: Sdk.ChatCompletionMessageFunctionToolCall[] | null;
  tool_call_id?: string;
}

/** A body that has passed its shape. */
export interface ChatRequest extends Omit<Sdk.ChatCompletionCreateParams, "messages" | "tools"> {
  messages: ChatMessage[];
  tools?: Sdk.ChatCompletionFunctionTool[] | null;
}

const audio = unsimulated("audio");
const oldFunctions = unsimulated("the deprecated 'functions'; use 'tools'");

const text = open({ text: string }, breakpoint);
const parts = (variants: Record<string, Shape>) =>
  stringOr(list(union("type", variants, { unsimulatedTags: /^input_audio$/ })));
const orCustom = (variants: Record<string, Shape>) =>
  union("type", variants, { unsimulatedTags: /^custom$/ });

const instruction = open({ content: parts({ text }) });
const message = union(
  "role",
  {
    system: instruction,
    assistant: open(
      {},
      {
        content: parts({ text, refusal: open({ refusal: string }, breakpoint) }),
        refusal: string,
        tool_calls: nonEmptyList(
          orCustom({
            function: open({ id: string, function: open({ name, arguments: callArguments }) }),
          }),
        ),
        audio,
        function_call: oldFunctions,
      },
    ),
    user: open({
      content: parts({
        text,
        image_url: open({ image_url: open({ url: string }) }, breakpoint),
        file: open({ file: open({}, { file_data: string, file_id: fileId }) }, breakpoint),
      }),
    }),
    tool: open({ tool_call_id: string, content: parts({ text }) }),
    developer: instruction,
  },
  { unsimulatedTags: /^function$/ },
);

export const chatShape = closed(
  { model: string, messages: nonEmptyList(message) },
  {
    ...commonSettings,
    max_tokens: integer(1),
    max_completion_tokens: integer(1),
    n: integer(1, 128),
    stop: stringOr(list(string)),
    tools: list(orCustom({ function: open({ function: open({ name }, functionFields) }) })),
    tool_choice: stringOr(
      orCustom({
        function: open({ function: open({ name: string }) }),
        allowed_tools: open({ allowed_tools: open({ mode: toolMode, tools: list(anyObject) }) }),
      }),
      toolMode,
    ),
    response_format: union("type", {
      text: open({}),
      json_object: open({}),
      json_schema: open({ json_schema: open({ name }, { schema: anyObject, strict: boolean }) }),
    }),
    stream_options: closed({}, { include_usage: boolean, include_obfuscation: boolean }),
    reasoning_effort: effort,
    verbosity,
    seed: integer(),
    logprobs: boolean,
    logit_bias: anyObject,
    prediction: anyObject,
    modalities: list((value) => (value === "audio" ? audio(value) : oneOf("text")(value))),
    audio,
    functions: oldFunctions,
    function_call: oldFunctions,
    web_search_options: unsimulated("web search"),
  },
);
