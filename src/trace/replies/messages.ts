import { fieldsOf, isFields, jsonOrText, stringOf, type Fields } from "../requests/lenient";
import { readAnthropicMessages } from "../requests/read-request";
import { append, countOf, type ReplyFormat } from "./reply";

export const messagesFormat: ReplyFormat = {
  assemble(events) {
    let body: Fields = {};
    const blocks = new Map<unknown, Fields>();
    for (const event of events) {
      const delta = fieldsOf(event.delta);
      if (event.type === "message_start") body = { ...fieldsOf(event.message) };
      else if (event.type === "error") body.error = event.error;
      else if (event.type === "content_block_start") {
        blocks.set(event.index, { ...fieldsOf(event.content_block) });
      } else if (event.type === "content_block_delta") {
        for (const field of ["text", "thinking", "partial_json"]) {
          append(blocks.get(event.index), field, delta[field]);
        }
      } else if (event.type === "message_delta") {
        const counts = Object.entries(fieldsOf(event.usage)).filter(([, count]) => count !== null);
        body.usage = { ...fieldsOf(body.usage), ...Object.fromEntries(counts) };
        body.stop_reason = delta.stop_reason;
      }
    }
    const content = [...blocks.values()].map((block) =>
      block.partial_json ? { ...block, input: jsonOrText(stringOf(block.partial_json)) } : block,
    );
    return { ...body, content };
  },

  read({ content, stop_reason, usage }) {
    return {
      message: readAnthropicMessages([{ role: "assistant", content }])[0]!,
      stop: stringOf(stop_reason) || undefined,
      usage: isFields(usage)
        ? {
            input: countOf(usage.input_tokens),
            cacheWrite: countOf(usage.cache_creation_input_tokens),
            cacheRead: countOf(usage.cache_read_input_tokens),
            output: countOf(usage.output_tokens),
          }
        : undefined,
    };
  },
};
