// A trace shows that a handler or a tool ran, not what it did. Where its name does not make plain
// that running it twice does harm, the rules say nothing.
import type { ToolCall } from "../../trace/conversation";
import type { Effect, Exchange, TraceIndex } from "../../trace/exchanges";
import { apiOfExchange } from "../../trace/history/model-calls";

const CHANGING = new Set(
  `send post create add append insert charge pay refund transfer book order buy submit publish
   notify email deploy`.split(/\s+/),
);
const READING = new Set(
  `search query graphql lookup find list get read fetch check count tokens status embeddings
   moderations translate validate verify kpi metrics preview rpc`.split(/\s+/),
);

function wordsOf(name: string): string[] {
  return name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

/** Whether a tool's name says that it changes nothing. */
export function onlyReads(name: string): boolean {
  const words = wordsOf(name);
  return READING.has(words[0] ?? "") && !words.includes("and") && !words.includes("or");
}

/** GET, PUT and DELETE are safe to repeat by HTTP's own rules; many a POST only asks a question. */
export function changesServer(exchange: Exchange): boolean {
  if (!["POST", "PATCH"].includes(exchange.method) || apiOfExchange(exchange)) return false;
  const { host, pathname } = new URL(exchange.url);
  return !wordsOf(`${host.split(".")[0]} ${pathname}`).some((word) => READING.has(word));
}

/** What tells the server that two requests are one: a key in a header, or an id in the body. */
export function idempotencyKeyOf({ headers, body }: Exchange): string | undefined {
  const header = Object.keys(headers).find((name) => /idempoten|request-id/.test(name));
  const field =
    /"(?:\w*idempoten\w*|(?:request|client|message|operation)?_?(?:id|key)|nonce)":([^,}]+)/i;
  return header ? headers[header] : field.exec(body)?.[1];
}

/** A harness writes files of its own too, such as a transcript; those are named in no call. */
export function namesFile({ input }: ToolCall, { detail }: Effect): boolean {
  return JSON.stringify(input ?? "").includes(detail.split("/").at(-1)!);
}

/** Equal for two effects that do the same harm twice; absent where a repeat may be harmless. */
export function harmOf(effect: Effect, asked: ToolCall[], index: TraceIndex): string | undefined {
  const { kind, name, detail } = effect;
  if (kind === "file") {
    const grows = name === "appendFile" && asked.some((call) => namesFile(call, effect));
    return grows ? `${name} ${detail}` : undefined;
  }
  if (kind === "tool") {
    return CHANGING.has(wordsOf(name)[0] ?? "") ? `${name} ${detail}` : undefined;
  }
  const exchange = index.exchange(effect.request ?? 0);
  if (!exchange?.ok || !changesServer(exchange) || idempotencyKeyOf(exchange)) return undefined;
  return `${name} ${detail} ${exchange.body}`;
}
