import { stringOf, type Fields } from "../../../trace/requests/lenient";
import { ATTACHMENT_TOKENS, MESSAGE_TOKENS, Prompt } from "../shared/prompt";
import type { FunctionDefinition } from "./schemas";

/** About 128 tokens, the step in which a prefix is cached even within one long text. */
const STEP_LENGTH = 512;

const LIFETIMES: Record<string, number> = { "30m": 30 * 60_000, "12h": 12 * 3_600_000 };

export function lifetimeOf(ttl: unknown): number {
  return LIFETIMES[stringOf(ttl) || "30m"]!;
}

/** The prompt of either API. Their parts have different names, but the same fields. */
export class OpenaiPrompt extends Prompt {
  addTool({ name, description, parameters }: FunctionDefinition): void {
    this.add("tool", `${name} ${description ?? ""} ${JSON.stringify(parameters ?? {})}`);
  }

  addMessage(label: string, content: unknown): void {
    this.tokens += MESSAGE_TOKENS;
    if (!Array.isArray(content)) return this.#addText(label, stringOf(content));
    for (const part of content as Fields[]) {
      const text = part.text ?? part.refusal;
      if (typeof text === "string") this.#addText(label, text);
      else {
        const source = part.image_url ?? part.file ?? part.file_url ?? part.file_data ?? "";
        this.add(label, JSON.stringify(source), ATTACHMENT_TOKENS);
      }
      const breakpoint = part.prompt_cache_breakpoint as Fields | null | undefined;
      if (breakpoint) this.markLast(lifetimeOf(breakpoint.ttl));
    }
  }

  #addText(label: string, text: string): void {
    if (text.length <= STEP_LENGTH) return this.add(label, text);
    for (let start = 0; start < text.length; start += STEP_LENGTH) {
      this.add(label, text.slice(start, start + STEP_LENGTH));
    }
  }
}
