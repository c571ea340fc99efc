import type { CacheControlEphemeral } from "@anthropic-ai/sdk/resources/messages";
import type { ModelInfo } from "../../../catalog/catalog";
import { fingerprint } from "../../shared/fingerprint";
import type { Prompt } from "../../shared/prompt";
import type { PromptCache } from "../../shared/prompt-cache";
import { invalid } from "../../shared/rejection";
import type { MessagesPrompt } from "./prompt";
import type { MessagesRequest } from "./request";

const FIVE_MINUTES = 5 * 60_000;
const ONE_HOUR = 60 * 60_000;
const MOST_MARKS = 4;
/** A mark finds what was written at one of this many blocks, counting back from its own. */
const LOOK_BACK = 20;

/** Tokens read from the cache, and written to it for each lifetime. */
export interface CacheUse {
  read: number;
  forFiveMinutes: number;
  forOneHour: number;
}

export function ttlOf({ ttl }: CacheControlEphemeral): number {
  return ttl === "1h" ? ONE_HOUR : FIVE_MINUTES;
}

export function checkMarks({ marks }: Prompt): void {
  if (marks.length > MOST_MARKS) {
    throw invalid(
      `A maximum of ${MOST_MARKS} blocks with cache_control may be provided. Found ${marks.length}.`,
    );
  }
  if (marks.some(({ ttlMs }, index) => ttlMs > (marks[index - 1]?.ttlMs ?? ONE_HOUR))) {
    throw invalid(
      "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block. Note that blocks are processed in the following order: `tools`, `system`, `messages`.",
    );
  }
}

/** Reads the longest cached prefix that a mark can reach, and writes up to each later mark. */
export function useCache(
  cache: PromptCache,
  prompt: MessagesPrompt,
  body: MessagesRequest,
  model: ModelInfo,
): CacheUse {
  const use = { read: 0, forFiveMinutes: 0, forOneHour: 0 };
  const marks = prompt.marks.filter(
    ({ piece }) => prompt.tokensThrough(piece) >= model.cacheMinimum,
  );
  if (marks.length === 0) return use;

  // Changing either setting loses the cached messages, but not the tools and the system prompt.
  const settings = JSON.stringify([body.tool_choice ?? { type: "auto" }, body.thinking]);
  const keyOf = (piece: number) =>
    fingerprint(
      piece < prompt.firstOfMessages ? model.snapshot : model.snapshot + settings,
      prompt.fingerprintThrough(piece),
    );

  for (const { piece } of marks) {
    for (let back = piece; back > piece - LOOK_BACK && back >= 0; back--) {
      if (!cache.read(keyOf(back))) continue;
      use.read = Math.max(use.read, prompt.tokensThrough(back));
      break;
    }
  }
  let cached = use.read;
  for (const { piece, ttlMs } of marks) {
    const key = keyOf(piece);
    if (!cache.read(key)) cache.write(key, ttlMs);
    const added = Math.max(0, prompt.tokensThrough(piece) - cached);
    use[ttlMs === ONE_HOUR ? "forOneHour" : "forFiveMinutes"] += added;
    cached += added;
  }
  return use;
}
