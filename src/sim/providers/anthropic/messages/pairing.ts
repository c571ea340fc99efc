import type { ToolResultBlockParam } from "@anthropic-ai/sdk/resources/messages";
import { invalid } from "../../shared/rejection";
import type { MergedMessage } from "./history";
import type { MessagesRequest } from "./request";
import { WAIT_TOOL } from "./settings";

/** `late`: the result stands behind other content, where the API does not look for it. */
type CallState = "open" | "answered" | "late";

/** Every call needs one result at the start of the next message, and every result its call. */
export function checkPairing(messages: MergedMessage[], body: MessagesRequest): void {
  const calls = new Map<string, CallState>();
  const running = new Set<string>();

  for (let index = 0; index < messages.length; index++) {
    const { role, blocks } = messages[index]!;
    if (role !== "user") settle(calls, index - 1);
    let isLeading = true;
    for (let position = 0; position < blocks.length; position++) {
      const block = blocks[position]!;
      if (block.type === "tool_use") {
        if (calls.has(block.id)) throw at(index, position, "`tool_use` ids must be unique");
        calls.set(block.id, "open");
      } else if (block.type === "tool_result") {
        const id = block.tool_use_id;
        const state = calls.get(id);
        const fault = (running.has(id) ? undefined : idFault(id, state)) ?? formFault(block, body);
        if (fault) throw at(index, position, fault);
        if (state === "open") calls.set(id, isLeading ? "answered" : "late");
        if (block.status === "running") running.add(id);
        else running.delete(id);
      } else isLeading = false;
    }
    if (role === "user") settle(calls, index - 1);
  }
  settle(calls, messages.length - 1);
}

function at(index: number, position: number, fault: string) {
  return invalid(`messages.${index}.content.${position}: ${fault}`);
}

function idFault(id: string, state: CallState | undefined): string | undefined {
  if (state === "open") return undefined;
  return state
    ? `each tool_use must have a single result. Found multiple \`tool_result\` blocks with id: ${id}`
    : `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`;
}

function formFault(result: ToolResultBlockParam, body: MessagesRequest): string | undefined {
  if (result.is_error && !result.content?.length) {
    return "content cannot be empty if `is_error` is true";
  }
  if (!result.status) return undefined;
  if (result.is_error != null) return "`status` and `is_error` cannot be sent together";
  if (result.status === "running" && !body.tools?.some(({ type }) => type === WAIT_TOOL)) {
    return `a \`running\` result requires the \`${WAIT_TOOL}\` tool`;
  }
}

/** Closes the calls of one message, once their results have had their chance. */
function settle(calls: Map<string, CallState>, index: number): void {
  if (calls.size === 0) return;
  let unanswered = "";
  for (const [id, state] of calls) {
    if (state !== "answered") unanswered += unanswered ? `, ${id}` : id;
  }
  if (unanswered) {
    throw invalid(
      `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${unanswered}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
    );
  }
  calls.clear();
}
