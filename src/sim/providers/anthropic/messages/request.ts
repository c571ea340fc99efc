import type { BetaMessageThreadParam } from "@anthropic-ai/sdk/resources/beta/messages";
import type * as Sdk from "@anthropic-ai/sdk/resources/messages";
import {
  anyObject,
  anything,
  boolean,
  integer,
  list,
  matching,
  number,
  object,
  oneOf,
  string,
  stringOr,
  union,
  unsimulated,
  type Shape,
} from "../../shared/shape";

export type Block = Sdk.ContentBlockParam;

export interface SentMessage {
  role: "user" | "assistant" | "system";
  /** Absent only from a system message that carries settings alone. */
  content?: string | Block[] | null;
  output_config?: unknown;
}

/** A body that has passed its shape, with what only the older version or a beta has. */
export interface MessagesRequest extends Omit<
  Sdk.MessageCreateParams,
  "messages" | "tools" | "thinking"
> {
  messages: SentMessage[];
  tools?: (Sdk.Tool | Sdk.WaitTool20261101)[];
  thinking?: Sdk.ThinkingConfigParam & {
    display?: string | null;
    block_binding?: { prefix_mismatch_behavior?: string | null } | null;
  };
  thread?: BetaMessageThreadParam | null;
  output_format?: Sdk.JSONOutputFormat | null;
  temperature?: number | null;
  top_p?: number | null;
  top_k?: number | null;
}

/** A union has already looked at it. */
const type: Shape = () => undefined;

const cache_control = object({ type: oneOf("ephemeral") }, { ttl: oneOf("5m", "1h") });
const callId = matching(/^[a-zA-Z0-9_-]+$/);
const file = unsimulated("the Files API");
const url = object({ type, url: string });

const text = object({ type, text: string }, { cache_control, citations: list(anyObject) });
const image = object(
  {
    type,
    source: union("type", {
      base64: object({
        type,
        media_type: oneOf("image/jpeg", "image/png", "image/gif", "image/webp"),
        data: string,
      }),
      url,
      file,
    }),
  },
  { cache_control, transformations: anyObject },
);
const documentBlock = object(
  {
    type,
    source: union("type", {
      base64: object({ type, media_type: oneOf("application/pdf"), data: string }),
      text: object({ type, media_type: oneOf("text/plain"), data: string }),
      content: object({ type, content: stringOr(list(union("type", { text, image }))) }),
      url,
      file,
    }),
  },
  { cache_control, citations: anyObject, context: string, title: string },
);
const search_result = object(
  { type, source: string, title: string, content: list(union("type", { text })) },
  { cache_control, citations: anyObject },
);
const readable = { text, image, document: documentBlock, search_result };

const HOSTED_BLOCKS =
  /^((server|mcp)_tool_\w+|\w+_tool_result|tool_(addition|removal)|container_upload|compaction|fallback|browser_state)$/;
const blocks = (variants: Record<string, Shape>) =>
  stringOr(list(union("type", variants, { unsimulatedTags: HOSTED_BLOCKS })));

const content = blocks({
  ...readable,
  tool_use: object(
    { type, id: callId, name: string, input: anyObject },
    { cache_control, caller: anyObject, toolset_name: string },
  ),
  tool_result: object(
    { type, tool_use_id: callId },
    {
      content: blocks({
        ...readable,
        tool_reference: object({ type, tool_name: string }, { cache_control }),
      }),
      is_error: boolean,
      status: oneOf("running", "completed", "failed"),
      cache_control,
      toolset_name: string,
    },
  ),
  thinking: object({ type, thinking: string, signature: string }),
  redacted_thinking: object({ type, data: string }),
});

const spoken = object({ role: type, content });
const message = union("role", {
  user: spoken,
  assistant: spoken,
  system: object(
    { role: type },
    { content: blocks({ text }), output_config: anyObject, clear_at: string },
  ),
});

const tool = union(
  "type",
  {
    custom: object(
      {
        name: matching(/^[a-zA-Z0-9_-]{1,128}$/),
        input_schema: object({ type: oneOf("object") }, { properties: anyObject }, anything),
      },
      {
        type,
        description: string,
        cache_control,
        strict: boolean,
        defer_loading: boolean,
        eager_input_streaming: boolean,
        allowed_callers: list(string),
        input_examples: list(anyObject),
      },
    ),
    wait_20261101: object({ type }, { name: string, cache_control }, anything),
  },
  { untagged: "custom", unsimulatedTags: /_\d{8}$|^mcp_toolset$|^tool_search_tool_/ },
);

const format = object({ type: oneOf("json_schema"), schema: anyObject });
const parallel = { disable_parallel_tool_use: boolean };
const shown = {
  display: oneOf("summarized", "omitted", "updates", "titles"),
  block_binding: object({}, { prefix_mismatch_behavior: string }),
};

const required = { model: string, messages: list(message) };
const countable = {
  system: stringOr(list(union("type", { text }))),
  tools: list(tool),
  tool_choice: union("type", {
    auto: object({ type }, parallel),
    any: object({ type }, parallel),
    tool: object({ type, name: string }, parallel),
    none: object({ type }),
  }),
  thinking: union("type", {
    enabled: object({ type, budget_tokens: integer(1024) }, shown),
    adaptive: object({ type }, shown),
    between_tools: object({ type }, shown),
    disabled: object({ type }),
  }),
  output_config: object(
    {},
    { format, effort: oneOf("low", "medium", "high", "xhigh", "max"), task_budget: anyObject },
  ),
  output_format: format,
  cache_control,
  speed: oneOf("standard", "fast"),
  billing_policy: anything,
  mcp_servers: unsimulated("MCP servers"),
  context_management: unsimulated("context editing on the server"),
  compaction: unsimulated("compaction on the server"),
  resumption: unsimulated("resuming on the server"),
};

const createShape = (sampling: Record<string, Shape>) =>
  object(
    { ...required, max_tokens: integer(0) },
    {
      ...countable,
      ...sampling,
      stream: boolean,
      stop_sequences: list(string),
      metadata: object({}, { user_id: string }),
      service_tier: oneOf("auto", "standard_only"),
      inference_geo: string,
      diagnostics: anyObject,
      fallbacks: anything,
      fallback_credit_token: anything,
      server_timeout_minutes: number(0, Infinity),
      container: unsimulated("containers"),
      thread: union("type", {
        create: object({ type }),
        continue: object({ type, previous_message_id: string }),
      }),
    },
  );

export const countShape = object(required, countable);
export const newerShape = createShape({});
export const olderShape = createShape({
  temperature: number(0, 1),
  top_p: number(0, 1),
  top_k: integer(0),
});
