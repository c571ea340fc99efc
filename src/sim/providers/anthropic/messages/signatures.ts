import type {
  RedactedThinkingBlockParam,
  ThinkingBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import { fingerprint, seal, stamp, unseal } from "../../shared/fingerprint";
import type { Prompt } from "../../shared/prompt";
import { invalid } from "../../shared/rejection";

/**
 * A signature is this opening, a stamp of the thinking, a stamp of the prompt if the model binds its
 * thinking, and a seal. It holds all that verifying needs, so it outlives the world that minted it.
 */
const OPENING = "EqQBCkgI";

const stampOf = (prompt: Prompt) => stamp(prompt.fingerprintThrough(prompt.last));

export function sign(thinking: string, boundTo: Prompt | undefined): string {
  return seal(OPENING + stamp(fingerprint(thinking)) + (boundTo ? stampOf(boundTo) : ""));
}

/** `boundTo` is all that stands before the block, where that must be unchanged. */
export function checkSignature(
  block: ThinkingBlockParam | RedactedThinkingBlockParam,
  where: string,
  isLatest: boolean,
  boundTo: Prompt | undefined,
): void {
  // The simulator never redacts, so such a block is never its own.
  if (block.type === "redacted_thinking") {
    throw invalid(`${where}: Invalid \`data\` in \`redacted_thinking\` block`);
  }
  const forged = `${where}: Invalid \`signature\` in \`thinking\` block`;
  const signed = unseal(block.signature);
  if (!signed?.startsWith(OPENING)) throw invalid(forged);

  const head = OPENING + stamp(fingerprint(block.thinking));
  if (!signed.startsWith(head)) {
    const modified = `${where}: \`thinking\` or \`redacted_thinking\` blocks in the latest assistant message cannot be modified. These blocks must remain as they were in the original response.`;
    throw invalid(isLatest ? modified : forged);
  }
  const binding = signed.slice(head.length);
  if (binding && boundTo && binding !== stampOf(boundTo)) {
    throw invalid(
      `${forged}. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block".`,
    );
  }
}
