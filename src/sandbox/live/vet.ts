import { estimateTokens } from "../../sim/catalog/tokens";
import type { WireReply } from "../../sim/wire";
import type { Api } from "../../trace/conversation";
import { readReply } from "../../trace/replies/read-reply";
import {
  type Fields,
  fieldsOf,
  isFields,
  jsonOrText,
  stringOf,
} from "../../trace/requests/lenient";
import { escapeIn } from "./escapes";
import type { Endpoint } from "./provider";

/** The maximum output given to a request that sets none, and the least worth sending for. */
export const IMPOSED_OUTPUT = 4096;
const LEAST_IMPOSED = 256;
/** Code and JSON take more tokens than the English that the estimate is made for. */
const INPUT_MARGIN = 4 / 3;
/** Providers add instructions of their own to a request with tools. */
const TOOLS_PREAMBLE = 500;

const MAXIMUMS: Record<Api, string[]> = {
  messages: ["max_tokens"],
  responses: ["max_output_tokens"],
  chat: ["max_completion_tokens", "max_tokens"],
};

export interface Vetted {
  /** Send this, not the original: it is the very JSON that was vetted, and has a maximum output. */
  body: string;
  model: string;
  /** What to reserve: the input, estimated, and the most output that the request allows. */
  tokens: number;
}

export interface Allowance {
  tokensLeft: number;
  /** The size of a reply that the provider keeps, where it is known: continuing it is billed. */
  tokensOfReply(id: string): number | undefined;
}

/** OpenAI's own models refuse the older name, which is the only one that some servers know. */
export function maximumField(api: Api, model: string): string {
  const older = api === "chat" && !/^(ft:)?(gpt-\d|o\d|chatgpt-)/.test(model);
  return MAXIMUMS[api][older ? 1 : 0]!;
}

const isCount = (value: unknown, least: number) =>
  Number.isSafeInteger(value) && (value as number) >= least;

/** Works out the most that a model call can cost, or says why that cannot be known. */
export function vetRequest(
  { api, counts }: Endpoint,
  text: string,
  allowance: Allowance,
): Vetted | { refusal: string } {
  const body = jsonOrText(text);
  if (!isFields(body)) return { refusal: "the body is not a JSON object" };
  const refusal = escapeIn(api, body);
  if (refusal) return { refusal };
  const model = stringOf(body.model);
  if (counts) return { body: JSON.stringify(body), model, tokens: 0 };

  const input = inputOf(body, allowance);
  if (input === undefined) {
    return { refusal: "the reply that it continues is not one of known size; send the history" };
  }
  const choices = (body.n ?? 1) as number;
  if (!isCount(choices, 1)) return { refusal: "n must be a whole number, 1 or more" };
  // To some servers, 0 and -1 mean no maximum. Anthropic takes 0 as a request to fill the cache.
  const least = api === "messages" ? 0 : 1;
  const given = MAXIMUMS[api].filter((name) => (body[name] ?? undefined) !== undefined);
  const wrong = given.find((name) => !isCount(body[name], least));
  if (wrong) return { refusal: `${wrong} must be a whole number, ${least} or more` };
  // Supplying it here would hide a mistake that the API reports.
  if (api === "messages" && given.length === 0) return { refusal: "max_tokens: Field required" };

  const room = Math.floor((allowance.tokensLeft - input) / choices);
  const output =
    given.length > 0
      ? Math.max(...given.map((name) => body[name] as number))
      : Math.max(LEAST_IMPOSED, Math.min(IMPOSED_OUTPUT, room));
  const field = maximumField(api, model);
  if (given.length === 0 || field === "max_tokens") body[field] = output;
  return { body: JSON.stringify(body), model, tokens: input + output * choices };
}

function inputOf(body: Fields, { tokensOfReply }: Allowance): number | undefined {
  const continued = body.previous_response_id ?? fieldsOf(body.thread).previous_message_id;
  const earlier = continued ? tokensOfReply(stringOf(continued)) : 0;
  if (earlier === undefined) return undefined;
  const sent = Math.ceil(estimateTokens(JSON.stringify(body)) * INPUT_MARGIN);
  return earlier + sent + (body.tools ? TOOLS_PREAMBLE : 0);
}

/** What a finished exchange cost. `tokens` is absent where the reply does not say. */
export function costOfReply(
  { api, counts }: Endpoint,
  status: number,
  text: string,
): { id?: string; tokens?: number } {
  // These statuses turn a request away before the model sees it.
  const turnedAway = (status >= 400 && status < 500) || status === 503 || status === 529;
  if (counts || turnedAway) return { tokens: 0 };
  const { id, stop, usage } = readReply(api, text);
  // A stream that broke off has reported its input alone, and some servers report only zeros.
  const parts = stop && usage ? Object.values(usage) : [];
  const tokens = parts.reduce((sum, part) => sum + Math.max(0, part), 0);
  return { id, ...(tokens > 0 && { tokens }) };
}

/** An error in a form that the clients of all three APIs read. */
export function errorReply(status: number, type: string, message: string): WireReply {
  const body = JSON.stringify({ type: "error", error: { type, message, param: null, code: null } });
  return { status, headers: { "content-type": "application/json" }, body };
}
