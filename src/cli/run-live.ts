import type { TracedRun } from "../sandbox/jobs";
import { Broker } from "../sandbox/live/broker";
import { DEFAULT_CAPS } from "../sandbox/live/budget";
import { type Environment, providerIn } from "../sandbox/live/environment";
import { VENDOR_NAMES } from "../sandbox/live/provider";
import { liveNotes, spendingText } from "../sandbox/live/wording";
import type { RunFlags } from "./run";

/** Says on standard error where model calls will go and, with `report`, what they used. */
export function goLive({ maxRequests, maxTokens }: RunFlags, env: Environment) {
  const providers = (["anthropic", "openai"] as const).flatMap((v) => providerIn(env, v) ?? []);
  if (providers.length === 0) {
    throw new Error(
      "A live run needs a key. Set ANTHROPIC_API_KEY or OPENAI_API_KEY; for another server, set LLM_BASE_URL, LLM_API_KEY and LLM_MODEL.",
    );
  }
  const caps = {
    requests: maxRequests ?? DEFAULT_CAPS.requests,
    tokens: maxTokens ?? DEFAULT_CAPS.tokens,
  };
  const howToRaise = "--max-requests and --max-tokens raise the caps.";
  const broker = new Broker({ providers, caps, howToRaise });
  for (const { vendor, baseUrl } of providers) {
    console.error(`Live: model calls to ${VENDOR_NAMES[vendor]}'s API go to ${baseUrl}`);
  }
  return {
    broker,
    report(result: TracedRun): void {
      for (const note of liveNotes(result, broker)) console.error(`Live: ${note}`);
      console.error(`Live: used ${spendingText(broker.budget.spent, caps)}.`);
    },
  };
}
