import type { ModelInfo } from "../../../catalog/catalog";
import { invalid } from "../../shared/rejection";
import type { Block, MessagesRequest, SentMessage } from "./request";

/** One role's run of messages. The API merges each run, and its errors count in merged ones. */
export interface MergedMessage {
  role: SentMessage["role"];
  blocks: Block[];
}

const DIRECTIVE_NOTE =
  "; the directive-only form (content: [] with output_config) is accepted at any position";

const ONLY_IN: Partial<Record<Block["type"], SentMessage["role"]>> = {
  tool_use: "assistant",
  thinking: "assistant",
  redacted_thinking: "assistant",
  tool_result: "user",
  image: "user",
};

/** Checks each message's content and place, and merges the neighbours of one role. */
export function mergeHistory(
  body: MessagesRequest,
  model: ModelInfo,
  isNewerVersion: boolean,
): MergedMessage[] {
  if (Array.isArray(body.system)) checkTexts(body.system, "system");
  const merged: MergedMessage[] = [];
  let last: MergedMessage | undefined;
  for (let index = 0; index < body.messages.length; index++) {
    const { role, content, output_config } = body.messages[index]!;
    if (!content?.length) {
      if (output_config) continue;
      if (role !== "assistant" || index < body.messages.length - 1) {
        throw invalid(
          `messages.${index}: all messages must have non-empty content except for the optional final assistant message`,
        );
      }
    }
    if (role === "system") checkSystemPlace(index, last, model);
    if (role === "user" && last?.role === "system") {
      throw invalid(
        `messages.${index - 1}: role 'system' must precede an 'assistant' message or end the array${DIRECTIVE_NOTE}`,
      );
    }
    if (last?.role !== role) merged.push((last = { role, blocks: [] }));
    const blocks = blocksOf(content);
    checkTexts(blocks, "messages");
    for (const block of blocks) {
      checkBlock(block, role, index);
      if (isNewerVersion) checkNewerBlock(block, role, index);
      last.blocks.push(block);
    }
  }
  if (merged.length === 0) throw invalid("messages: at least one message is required");
  return merged;
}

export function blocksOf(content: SentMessage["content"]): Block[] {
  if (!content) return [];
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function checkSystemPlace(index: number, before: MergedMessage | undefined, model: ModelInfo) {
  if (!before) {
    throw invalid(
      `messages.${index}: use the top-level 'system' parameter for the initial system prompt${DIRECTIVE_NOTE}`,
    );
  }
  if (!model.quirks.includes("system-messages")) {
    throw invalid("role 'system' is not supported on this model");
  }
  if (before.role === "assistant") {
    throw invalid(
      `messages.${index}: role 'system' must follow a 'user' message or an 'assistant' message ending in a server tool result${DIRECTIVE_NOTE}`,
    );
  }
}

/** A blank text passes beside other content, but an empty one never does. */
function checkTexts(blocks: Block[], where: string): void {
  let blanks = 0;
  for (const block of blocks) {
    if (block.type !== "text") continue;
    if (!block.text) throw invalid(`${where}: text content blocks must be non-empty`);
    if (!block.text.trim() && ++blanks === blocks.length) {
      throw invalid(`${where}: text content blocks must contain non-whitespace text`);
    }
  }
}

function checkBlock(block: Block, role: SentMessage["role"], index: number): void {
  const home = ONLY_IN[block.type];
  if (home && home !== role) {
    throw invalid(
      `messages.${index}: \`${block.type}\` blocks can only be in \`${home}\` messages`,
    );
  }
}

function checkNewerBlock(block: Block, role: SentMessage["role"], index: number): void {
  if (block.type === "document" && role === "assistant") {
    throw invalid(`messages.${index}: \`document\` blocks can only be in \`user\` messages`);
  }
  if (block.type === "text" && role === "user" && block.citations?.length) {
    throw invalid(`messages.${index}: \`citations\` can only be in \`assistant\` messages`);
  }
}

/** A last message of the assistant's is a prefill, for the model to continue. */
export function checkPrefill({ blocks }: MergedMessage, model: ModelInfo): void {
  if (model.quirks.includes("no-prefill")) {
    throw invalid(
      "This model does not support assistant message prefill. The conversation must end with a user message.",
    );
  }
  const last = blocks.at(-1);
  if (last?.type === "text" && last.text !== last.text.trimEnd()) {
    throw invalid("messages: final assistant content cannot end with trailing whitespace");
  }
}
