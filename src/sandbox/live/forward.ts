import { type HeaderMap, PRACTICE_KEY } from "../../trace/events";
import { fieldsOf, stringOf } from "../../trace/requests/lenient";
import type { Provider } from "./provider";
import { Scrubber } from "./scrubber";

/** No others go: local servers refuse a browser's request that has a header they do not know. */
const PASSED_ON = ["accept", "anthropic-version", "anthropic-beta"];
/** These describe the bytes on the wire, which are not those handed on, or are a session's. */
const DROPPED = /^(content-(length|encoding)|transfer-encoding|connection|keep-alive|set-cookie)$/;

export interface Forwarded {
  /** What follows the base URL. */
  path: string;
  /** The client's own. Where it gave `practice-key` as its key, the provider's key goes instead. */
  headers: HeaderMap;
  body: string;
  signal?: AbortSignal;
}

/** Scrubbed, all of it. It has no status text. */
export interface ProviderReply {
  status: number;
  headers: HeaderMap;
  body: AsyncIterable<string>;
}

export class RedirectError extends Error {
  constructor() {
    super("The provider answered with a redirect, which is never followed. Mend the base URL.");
  }
}

function headersFor({ vendor, key }: Provider, sent: HeaderMap): HeaderMap {
  const headers: HeaderMap = { "content-type": "application/json" };
  for (const name of PASSED_ON) if (sent[name]) headers[name] = sent[name];
  for (const [name, scheme] of [
    ["authorization", "Bearer "],
    ["x-api-key", ""],
  ] as const) {
    const value = sent[name];
    const practice = value?.replace(/^bearer +/i, "Bearer ") === scheme + PRACTICE_KEY;
    if (value && (key || !practice)) headers[name] = practice ? scheme + key : value;
  }
  if (vendor === "anthropic" && "document" in globalThis) {
    headers["anthropic-dangerous-direct-browser-access"] = "true";
  }
  return headers;
}

/** The one place where a key is used. Neither the reply nor any error that it throws holds it. */
export async function forward(provider: Provider, request: Forwarded): Promise<ProviderReply> {
  const scrubber = new Scrubber(provider.key);
  const rethrow = (error: Error): never => {
    // Where a host has several addresses and all refuse, Node's cause has a code and no message.
    const { message, code } = fieldsOf(error.cause);
    const cause = stringOf(message) || stringOf(code);
    throw new Error(scrubber.text(cause || error.message));
  };
  const response = await fetch(provider.baseUrl + request.path, {
    method: "POST",
    headers: headersFor(provider, request.headers),
    body: request.body,
    signal: request.signal,
    redirect: "manual",
    credentials: "omit",
    referrerPolicy: "strict-origin",
  }).catch(rethrow);

  const { status, type } = response;
  if (type === "opaqueredirect" || (status >= 300 && status < 400)) {
    response.body?.cancel().catch(() => {});
    throw new RedirectError();
  }
  async function* body() {
    try {
      yield* scrubber.body(response);
    } catch (error) {
      rethrow(error as Error);
    }
  }
  const headers = scrubber.headers([...response.headers].filter(([name]) => !DROPPED.test(name)));
  return { status, headers, body: body() };
}
