// Kept apart from the rules' code, so that a page can name a rule without loading them.

export interface RuleNote {
  title: string;
  mend: string;
  /** The slug of the lesson that teaches it. */
  lesson: string;
}

export const RULES = {
  "hopeless-retry": {
    title: "Resent a request that cannot succeed",
    mend: "Retry only what waiting can cure: rate limits, server errors and broken connections.",
    lesson: "core-loop",
  },
  "early-retry": {
    title: "Retried too early",
    mend: "Wait at least as long as retry-after asks. It holds seconds, or a date.",
    lesson: "back-off",
  },
  "no-back-off": {
    title: "No back-off",
    mend: "Wait before each retry, and double the wait every time, up to a cap.",
    lesson: "back-off",
  },
  "no-timeout": {
    title: "Waited on a hung call with no timeout",
    mend: "Give every call a signal such as AbortSignal.timeout(ms) that also covers reading the body.",
    lesson: "timeouts",
  },
  "unanswered-call": {
    title: "Unanswered tool call",
    mend: "Follow every call with its result in the very next message, even if the call failed or was denied.",
    lesson: "core-loop",
  },
  "orphaned-result": {
    title: "Tool result with no call",
    mend: "Send the assistant's whole reply back before its results, and keep or drop the two together.",
    lesson: "core-loop",
  },
  "split-results": {
    title: "Split parallel results",
    mend: "Put the results of all of a reply's calls in one user message.",
    lesson: "core-loop",
  },
  "edited-history": {
    title: "Edited earlier history",
    mend: "Only append to the history: the prompt cache and signed reasoning depend on what came before.",
    lesson: "core-loop",
  },
  "cut-off-call": {
    title: "Ran a cut-off call",
    mend: "Look at why a reply stopped before you run its calls. If it was cut off, ask again.",
    lesson: "core-loop",
  },
  "repeated-effect": {
    title: "Repeated a side effect",
    mend: "Retry the one step that failed, and send the same idempotency key with every try of it.",
    lesson: "once-only",
  },
  "leaked-key": {
    title: "Key in a prompt, URL or log",
    mend: "Send a key in a header and nowhere else, and mask it before you print a request.",
    lesson: "http-and-apis",
  },
  "cache-defeated": {
    title: "Cache defeated",
    mend: "Keep the tools, the system prompt and old messages the same on every turn; put what changes last.",
    lesson: "prompt-caching",
  },
} satisfies Record<string, RuleNote>;

export type RuleId = keyof typeof RULES;

export const RULE_IDS = Object.keys(RULES) as RuleId[];

export function assertRuleIds(ids: readonly unknown[]): asserts ids is RuleId[] {
  for (const id of ids) {
    if (RULE_IDS.includes(id as RuleId)) continue;
    throw new TypeError(
      `${JSON.stringify(id)} is not a harness rule. The rules are: ${RULE_IDS.join(", ")}.`,
    );
  }
}
