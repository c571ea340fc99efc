import { onlyReads } from "../../rules/evidence/side-effects";
import type { Demands } from "../../sim/model/task";
import type { Api, Tool, Turn } from "../../trace/conversation";
import { listOf } from "../../trace/requests/lenient";
import type { Behaviour } from "./author-api";
import type { Plan } from "./plan";

interface Occasion {
  /** What the model would have said. */
  turn: Turn;
  api: Api;
  tools: Tool[];
  demands: Demands;
  plan: Plan;
}

interface Straying {
  /** How a schedule's sentence names it. */
  phrase: string;
  /** Absent where a real model could not do this here. */
  stray(occasion: Occasion): Turn | undefined;
  /** Whether the model's own turn goes out too. If not, it is said the next time. */
  delivers?: true;
}

/** What the model says while it strays. These words mark such turns in a later history. */
export const ASIDES = {
  extra: "I will check one more thing while I am at it.",
  wrong: "Let me try this first.",
  pause: "I am still working on this.",
};

const UNKNOWN_CALL = { name: "consult_archive", input: { topic: "earlier work" } };

export const BEHAVIOURS: Record<Behaviour, Straying> = {
  "parallel-calls": {
    phrase: "parallel calls",
    delivers: true,
    stray({ turn, demands, plan }) {
      const { calls = [], text } = turn;
      if (calls.length === 0 || turn.stop || !demands.parallelCalls) return;
      const mayInvent = plan.troubles.some(({ behaviour }) => behaviour === "unknown-tool");
      const spare =
        plan.spareCall ??
        calls.find(({ name }) => onlyReads(name)) ??
        (mayInvent ? UNKNOWN_CALL : undefined);
      if (!spare || typeof demands.toolChoice === "object") return;
      return { ...turn, text: (text ?? "") + ASIDES.extra, calls: [...calls, spare] };
    },
  },
  "cut-off-call": {
    phrase: "a call cut off at max_tokens",
    stray: ({ turn: { calls: [call] = [] } }) =>
      call && { text: ASIDES.wrong, calls: [call], stop: "max_tokens" },
  },
  "pause-turn": {
    phrase: "a pause_turn",
    stray: ({ api, demands }) =>
      api === "messages" && isFree(demands)
        ? { text: ASIDES.pause, stop: "pause_turn" }
        : undefined,
  },
  "empty-reply": {
    phrase: "an empty reply",
    stray: ({ demands }) => (isFree(demands) ? { stop: "end_turn" } : undefined),
  },
  "unknown-tool": {
    phrase: "a call to a tool that does not exist",
    stray: ({ tools, demands }) =>
      tools.length > 0 && demands.toolChoice === "auto"
        ? { text: ASIDES.wrong, calls: [UNKNOWN_CALL] }
        : undefined,
  },
  "bad-arguments": {
    phrase: "a call that lacks its required arguments",
    stray({ turn: { calls = [] }, tools }) {
      const call = calls.find(({ name }) =>
        tools.some((tool) => tool.name === name && listOf(tool.schema.required).length > 0),
      );
      return call && { text: ASIDES.wrong, calls: [{ name: call.name, input: {} }] };
    },
  },
  thinking: {
    phrase: "a reply that starts with reasoning",
    delivers: true,
    stray: ({ turn, api }) =>
      api === "chat" ? undefined : { thinking: "I will take this one step at a time.", ...turn },
  },
  refusal: { phrase: "a refusal", stray: () => ({ stop: "refusal" }) },
};

function isFree({ toolChoice, outputSchema }: Demands): boolean {
  return !outputSchema && (toolChoice === "auto" || toolChoice === "none");
}
