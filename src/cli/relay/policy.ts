import { partsOf } from "../../sandbox/live/escapes";
import type { Endpoint } from "../../sandbox/live/provider";
import { type Allowance, vetRequest } from "../../sandbox/live/vet";
import { invalid, Rejection } from "../../sim/providers/shared/rejection";
import { type Fields, fieldsOf, stringOf } from "../../trace/requests/lenient";
import type { Kept } from "./kept-replies";
import { askForUsage } from "./stream-usage";

/** What is reserved for a call that is cut short stays spent, so no one call may reserve much. */
export const MOST_OUTPUT = 16_384;
/** What a provider adds to a prompt, for tools and turns, beyond the bytes that were sent. */
const PREAMBLE = 1000;

/** Settings that multiply the output or raise a token's price, and their plain values. */
const PLAIN: Record<string, unknown[]> = {
  n: [1],
  service_tier: ["auto", "default", "standard_only", "flex"],
  inference_geo: ["global"],
};

export interface Terms {
  model: string;
  tokensLeft: number;
  /** What the provider keeps under this id, where it came from a reply to the same address. */
  kept(id: string): Kept | undefined;
}

const refusal = (reason: string) =>
  invalid(`The class relay did not send this request: ${reason}.`);

/** A few bytes of picture or PDF can unpack into any number of tokens. */
function isMedia({ type, source, audio }: Fields): boolean {
  return (
    /image|file|audio|video|screenshot/.test(stringOf(type)) ||
    fieldsOf(source).type === "base64" ||
    Boolean(audio)
  );
}

/**
 * Gives the body to send and the tokens to reserve, or throws a `Rejection`. Beyond what a live run
 * refuses, it allows for a sender who is not the one who pays.
 */
export function admit(endpoint: Endpoint, text: string, { model, tokensLeft, kept }: Terms) {
  const own = (id: unknown): Kept => {
    const found = kept(stringOf(id));
    if (found) return found;
    throw refusal(
      "it names a stored reply or item that this relay did not give to your address; send the history itself",
    );
  };
  let continued = 0;
  const tokensOfReply: Allowance["tokensOfReply"] = (id) => (continued = own(id).tokens);
  const vetted = vetRequest(endpoint, text, { tokensLeft, tokensOfReply });
  if ("refusal" in vetted) throw refusal(vetted.refusal);
  if (vetted.model !== model) {
    const message = `The class relay offers only the model ${model}. Name it in the request.`;
    throw new Rejection(403, message, { param: "model", code: "model_not_found" });
  }

  const body = JSON.parse(vetted.body) as Fields;
  for (const [name, values] of Object.entries(PLAIN)) {
    const value = body[name] ?? undefined;
    if (value === undefined || values.includes(value)) continue;
    throw refusal(`that value of ${name} costs more than the budget counts; leave it out`);
  }
  // `vetRequest` follows one of these, and only where the call is paid for.
  const { previous_response_id: response, thread, diagnostics } = body;
  const messages = [thread, diagnostics].map((each) => fieldsOf(each).previous_message_id);
  for (const id of [response, ...messages]) if (id) own(id);

  let recalled = 0;
  for (const part of partsOf(body)) {
    if (isMedia(part)) throw refusal("it carries text only, not images, audio or files");
    // With no content, the provider looks the item up by its id.
    if (part.type === "reasoning" && !part.encrypted_content) recalled += own(part.id).output;
  }

  const maximums = [body.max_tokens, body.max_output_tokens, body.max_completion_tokens];
  const output = Math.max(...maximums.map((each) => Number(each ?? 0)));
  if (endpoint.counts) return { body: vetted.body, tokens: 0, hideUsage: false };
  if (output > MOST_OUTPUT) throw refusal(`ask for ${MOST_OUTPUT} tokens of output at most`);
  // An estimate can be outwitted, but no token is shorter than a byte.
  const input = Buffer.byteLength(vetted.body) + PREAMBLE + continued + recalled;
  const hideUsage = endpoint.api === "chat" && askForUsage(body);
  return { body: JSON.stringify(body), tokens: input + output, hideUsage };
}
