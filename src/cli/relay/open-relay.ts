import { type Environment, providerIn } from "../../sandbox/live/environment";
import { figure } from "../../sandbox/live/wording";
import type { RelayFlags } from "./options";
import { Relay } from "./relay";

/** At one guess a second, a shorter code may not last a lesson. */
const SHORTEST_SAFE_CODE = 8;

/** The relay that these flags and the SDKs' variables describe, and what to tell its instructor. */
export function openRelay(flags: RelayFlags, env: Environment) {
  const { relay: vendor, classCode, model, tokenBudget, rate } = flags;
  const prefix = `${vendor.toUpperCase()}_`;
  // `LLM_API_KEY` may be another provider's, which the instructor has not offered to share.
  const usual = Object.entries(env).filter(([name]) => name.startsWith(prefix));
  const provider = providerIn(Object.fromEntries(usual), vendor);
  if (!provider) {
    throw new Error(`The relay needs your key. Set ${prefix}API_KEY in the environment.`);
  }
  if (classCode.includes(provider.key)) {
    throw new Error("The class code holds your key, which learners must not see. Make one up.");
  }
  const bearer = vendor === "openai" || !env.ANTHROPIC_API_KEY?.trim();
  const relay = new Relay({ ...flags, provider, bearer, log: console.log });

  /** `address` is the course's, and ends in a slash. */
  const describe = (address: string) =>
    [
      `\nThe relay offers ${model} from ${provider.baseUrl}: ${figure(tokenBudget)} tokens in all, and ${rate} requests a minute to each address.`,
      "Learners open Settings and type the class code. For their own programs:\n",
      `  ${prefix}BASE_URL=${address}relay ${prefix}API_KEY=<the class code>\n`,
      ...(classCode.length < SHORTEST_SAFE_CODE
        ? ["A class code this short can be guessed. Use three random words.\n"]
        : []),
    ].join("\n");
  return { relay, describe };
}
