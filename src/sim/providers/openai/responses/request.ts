import type * as Sdk from "openai/resources/responses/responses";
import {
  anyObject,
  anything,
  boolean,
  integer,
  list,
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

export type Item =
  | { type?: "message"; id?: string | null; role: string; content: unknown }
  | Sdk.ResponseFunctionToolCall
  | { type: "function_call_output"; id?: string | null; call_id: string; output: unknown }
  | (Omit<Sdk.ResponseReasoningItem, "id"> & { id?: string | null });

export type SentItem = Item | { type: "item_reference"; id: string };

/** A body that has passed its shape. */
export interface ResponsesRequest extends Omit<Sdk.ResponseCreateParams, "input" | "tools"> {
  model: string;
  input?: string | SentItem[] | null;
  tools?: Sdk.FunctionTool[] | null;
}

const inputParts = stringOr(
  list(
    union(
      "type",
      {
        input_text: open({ text: string }, breakpoint),
        input_image: open({}, { ...breakpoint, image_url: string, file_id: fileId }),
        input_file: open(
          {},
          { ...breakpoint, file_data: string, file_url: string, file_id: fileId },
        ),
      },
      { unsimulatedTags: /audio|video/ },
    ),
  ),
);
const outputParts = stringOr(
  list(
    union("type", {
      output_text: open({ text: string }, breakpoint),
      refusal: open({ refusal: string }, breakpoint),
    }),
  ),
);

const anyItem = { type: string, id: string, status: string };
const messageWith = (content: Shape) =>
  closed({ role: string, content }, { ...anyItem, phase: string });
const told = messageWith(inputParts);
const ofCall = { ...anyItem, namespace: string, caller: anyObject };

const item = union(
  "type",
  {
    message: union("role", {
      assistant: messageWith(outputParts),
      system: told,
      developer: told,
      user: told,
    }),
    function_call: closed(
      { call_id: string, name, arguments: callArguments },
      { ...ofCall, async: boolean },
    ),
    function_call_output: closed(
      { call_id: string, output: inputParts },
      { ...ofCall, name: string },
    ),
    reasoning: closed(
      { summary: list(open({ type: oneOf("summary_text"), text: string })) },
      { ...anyItem, encrypted_content: string, content: list(anyObject) },
    ),
    item_reference: closed({ id: string }, anyItem),
  },
  {
    untagged: "message",
    unsimulatedTags:
      /_call(_output)?$|^(mcp_|tool_search|compaction|program|additional_tools|configuration_update|reasoning_deadline|current_time)/,
  },
);

const HOSTED_TOOLS =
  /search|computer|shell|video|^(mcp|code_interpreter|image_generation|apply_patch|clock|custom|namespace|programmatic_tool_calling)$/;
const amongTools = (variants: Record<string, Shape>) =>
  union("type", variants, { unsimulatedTags: HOSTED_TOOLS });

const summary = oneOf("auto", "concise", "detailed");
const backgroundMode = unsimulated("background mode");

export const responsesShape = closed(
  { model: string },
  {
    ...commonSettings,
    input: stringOr(list(item)),
    instructions: string,
    previous_response_id: string,
    max_output_tokens: integer(16),
    max_tool_calls: integer(0),
    tools: list(amongTools({ function: open({ name }, functionFields) })),
    tool_choice: stringOr(
      amongTools({
        function: closed({ type: string, name: string }),
        allowed_tools: closed({ type: string, tools: list(anyObject) }, { mode: toolMode }),
      }),
      toolMode,
    ),
    text: closed(
      {},
      {
        verbosity,
        format: union("type", {
          text: open({}),
          json_object: open({}),
          json_schema: open({ name, schema: anyObject }, { strict: boolean }),
        }),
      },
    ),
    reasoning: open({}, { effort, summary, generate_summary: summary }),
    include: list(string),
    truncation: oneOf("auto", "disabled"),
    stream_options: anyObject,
    access_programs: anything,
    storage_routing: anything,
    image: anything,
    background: (value) => (value === true ? backgroundMode(value) : boolean(value)),
    background_options: anyObject,
    conversation: unsimulated("the Conversations API"),
    context_management: unsimulated("compaction on the server"),
    prompt: unsimulated("stored prompts"),
  },
);
