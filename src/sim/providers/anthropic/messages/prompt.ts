import type { CacheControlEphemeral } from "@anthropic-ai/sdk/resources/messages";
import { stringOf } from "../../../../trace/requests/lenient";
import type { ModelInfo } from "../../../catalog/catalog";
import { estimateTokens } from "../../../catalog/tokens";
import { ATTACHMENT_TOKENS, MESSAGE_TOKENS, Prompt } from "../../shared/prompt";
import { ttlOf } from "./caching";
import { blocksOf, type MergedMessage } from "./history";
import type { Block, MessagesRequest } from "./request";
import { customTools } from "./settings";
import { checkSignature } from "./signatures";

/** A prompt with a piece for each block, and the first piece that belongs to a message. */
export class MessagesPrompt extends Prompt {
  firstOfMessages = 0;
}

/** Lays a request out as tools, system, messages, verifying each thinking block where it stands. */
export function promptOf(
  body: MessagesRequest,
  messages: MergedMessage[],
  model: ModelInfo,
): MessagesPrompt {
  const prompt = new MessagesPrompt();
  for (const { name, description, input_schema, cache_control } of customTools(body)) {
    prompt.add("tool", `${name} ${description ?? ""} ${JSON.stringify(input_schema)}`);
    mark(prompt, cache_control);
  }
  for (const block of blocksOf(body.system)) addBlock(prompt, "system", block);
  prompt.firstOfMessages = prompt.last + 1;

  const latest = messages.findLastIndex(({ role }) => role === "assistant");
  const dropsUnbound = body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
  const isBound = model.quirks.includes("bound-thinking") && !dropsUnbound;
  for (let index = 0; index < messages.length; index++) {
    const { role, blocks } = messages[index]!;
    prompt.tokens += MESSAGE_TOKENS;
    for (let position = 0; position < blocks.length; position++) {
      const block = blocks[position]!;
      if (block.type === "thinking" || block.type === "redacted_thinking") {
        const where = `messages.${index}.content.${position}`;
        checkSignature(block, where, index === latest, isBound ? prompt : undefined);
        // It is no piece, so that leaving out old thinking changes no later block's prefix.
        prompt.tokens += estimateTokens("thinking" in block ? block.thinking : "");
      } else addBlock(prompt, role, block);
    }
  }
  if (prompt.marks.at(-1)?.piece !== prompt.last) mark(prompt, body.cache_control);
  return prompt;
}

function mark(prompt: Prompt, control: CacheControlEphemeral | null | undefined): void {
  if (control) prompt.markLast(ttlOf(control));
}

function addBlock(prompt: Prompt, role: string, block: Block): void {
  switch (block.type) {
    case "text":
      prompt.add(role, block.text);
      break;
    case "tool_use":
      prompt.add(block.id, block.name + JSON.stringify(block.input));
      break;
    case "tool_result":
      if (Array.isArray(block.content) && block.content.length > 0) {
        for (const part of block.content) addBlock(prompt, block.tool_use_id, part as Block);
      } else prompt.add(block.tool_use_id, stringOf(block.content));
      break;
    case "image":
    case "document": {
      const { source } = block;
      const isText = source.type === "text" || source.type === "content";
      prompt.add(role, JSON.stringify(source), isText ? undefined : ATTACHMENT_TOKENS);
      break;
    }
    default:
      prompt.add(role, JSON.stringify({ ...block, cache_control: undefined }));
  }
  if ("cache_control" in block) mark(prompt, block.cache_control);
}
