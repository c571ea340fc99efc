import type { Api } from "../../trace/conversation";
import { type Fields, fieldsOf, listOf, stringOf } from "../../trace/requests/lenient";

const EVERYWHERE = "model stream tools tool_choice temperature top_p top_k metadata service_tier";
const OPENAI = `${EVERYWHERE} store parallel_tool_calls stream_options frequency_penalty
  presence_penalty top_logprobs user safety_identifier prompt_cache_key prompt_cache_retention
  prompt_cache_options`;
const namesIn = (text: string) => new Set(text.split(/\s+/));

/** Fields whose cost is known. Any other might start work on the server, or lift the maximum. */
const FIELDS: Record<Api, Set<string>> = {
  messages: namesIn(`${EVERYWHERE} messages max_tokens system thinking stop_sequences cache_control
    output_config output_format inference_geo diagnostics thread`),
  responses: namesIn(`${OPENAI} input instructions max_output_tokens previous_response_id text
    reasoning include truncation max_tool_calls`),
  chat: namesIn(`${OPENAI} messages max_tokens max_completion_tokens n stop response_format seed
    reasoning_effort verbosity logprobs logit_bias min_p repeat_penalty chat_template_kwargs`),
};

/** Tools that the program runs itself. Anthropic's may have no type. */
const OWN_TOOL = /^(|function|custom|(bash|text_editor|memory|wait)_\d{8})$/;
const SERVER_ITEM =
  /^(item_reference|tool_addition|additional_tools|configuration_update|container_upload)$/;

const named = (value: unknown) => JSON.stringify(String(value).slice(0, 60));

/** Says what in a request could cost more than its size and its maximum output let one foresee. */
export function escapeIn(api: Api, body: Fields): string | undefined {
  const field = Object.keys(body).find(
    (name) => !FIELDS[api].has(name) && !(name === "background" && !body[name]),
  );
  if (field !== undefined)
    return `the field ${named(field)} is not known on this API, or starts work whose cost cannot be capped`;
  const { mode, experimental } = fieldsOf(body.reasoning);
  if ((mode ?? "standard") !== "standard" || experimental) {
    return `that reasoning.${experimental ? "experimental" : "mode"} may work past the maximum output`;
  }
  if (!Array.isArray(body.tools ?? [])) return '"tools" must be a list';
  for (const { type } of listOf(body.tools).map(fieldsOf)) {
    if (typeof (type ?? "") === "string" && OWN_TOOL.test(stringOf(type))) continue;
    return `the tool ${named(type)} runs on the provider's servers, where its cost cannot be capped`;
  }
  for (const part of partsOf(body)) {
    if (isReference(part, fieldsOf(part.source))) {
      return `a part of type ${named(part.type ?? "item_reference")} only points to its content, whose size is unknown; send the content itself`;
    }
  }
}

/** Every message, item and block of a request, however deep. */
export function* partsOf(body: Fields): Generator<Fields> {
  const pending = [body.system, body.messages, body.input].flatMap(listOf);
  while (pending.length > 0) {
    const part = fieldsOf(pending.pop());
    yield part;
    for (const inner of [part.content, part.output, fieldsOf(part.source).content].flatMap(listOf))
      pending.push(inner);
  }
}

function isReference(part: Fields, source: Fields): boolean {
  const image = stringOf(part.image_url) || stringOf(fieldsOf(part.image_url).url);
  return Boolean(
    SERVER_ITEM.test(stringOf(part.type)) ||
    (part.id && !part.type && !part.role) ||
    source.url ||
    source.file_id ||
    part.file_id ||
    part.file_url ||
    fieldsOf(part.file).file_id ||
    (image && !image.startsWith("data:")),
  );
}
