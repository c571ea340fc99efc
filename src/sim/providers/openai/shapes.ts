import { jsonOrText } from "../../../trace/requests/lenient";
import * as shape from "../shared/shape";
import { anyObject, anything, boolean, integer, number, oneOf, string } from "../shared/shape";

/** Pieces of a request that Responses and Chat Completions have in common. */

type Shapes = Record<string, shape.Shape>;

/** Lets unknown fields pass if they are null, which the SDKs' helpers add to what they return. */
export function closed(required: Shapes, optional: Shapes = {}): shape.Shape {
  return shape.object(required, optional, (value) =>
    value === null ? undefined : shape.extra(value),
  );
}

export function open(required: Shapes, optional: Shapes = {}): shape.Shape {
  return shape.object(required, optional, anything);
}

export const name = shape.matching(/^[a-zA-Z0-9_-]+$/);
export const effort = oneOf("none", "minimal", "low", "medium", "high", "xhigh", "max");
export const verbosity = oneOf("low", "medium", "high");
export const toolMode = oneOf("none", "auto", "required");
export const fileId = shape.unsimulated("the Files API");

export const breakpoint = {
  prompt_cache_breakpoint: closed({ mode: oneOf("explicit") }, { ttl: oneOf("30m", "12h") }),
};

export const functionFields = { description: string, parameters: anyObject, strict: boolean };

/** Any text will do, but it is parsed later, and a long one could nest without end. */
export const callArguments: shape.Shape = (value) =>
  string(value) ??
  ((value as string).length > 1000 ? anything(jsonOrText(value as string)) : undefined);

export const commonSettings = {
  stream: boolean,
  store: boolean,
  parallel_tool_calls: boolean,
  temperature: number(0, 2),
  top_p: number(0, 1),
  frequency_penalty: number(-2, 2),
  presence_penalty: number(-2, 2),
  top_logprobs: integer(0, 20),
  metadata: shape.object({}, {}, string),
  user: string,
  safety_identifier: string,
  service_tier: string,
  prompt_cache_key: string,
  prompt_cache_retention: oneOf("in_memory", "in-memory", "24h"),
  prompt_cache_options: open({}, { mode: oneOf("implicit", "explicit"), ttl: oneOf("30m", "12h") }),
  moderation: shape.unsimulated("moderation"),
};
