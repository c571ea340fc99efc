import { PRACTICE_KEY } from "../trace/events";
import { sharedStart } from "../trace/history/changes";
import type { ModelCall } from "../trace/history/model-calls";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

const KEY_HEADERS = ["authorization", "x-api-key", "api-key"];
const KEY_PARAMETER = /[?&](?:api[-_]?key|access[-_]?token)=([^&]+)/i;
/** A shorter key, or one that is a plain word, could stand in any text by chance. */
const UNMISTAKABLE = /^(?=.*[^a-z])\S{8,}$/i;

type KeyFinder = (text: string) => boolean;

/** Looks for the practice key, any key that a server accepted, and any that a URL calls a key. */
export function keyFinder({ index }: Evidence): KeyFinder {
  const known = new Set([PRACTICE_KEY]);
  for (const { ok, headers, url } of index.exchanges) {
    const accepted = ok ? KEY_HEADERS.map((name) => headers[name]?.replace(/^\w+ +/, "")) : [];
    for (const key of [...accepted, KEY_PARAMETER.exec(url)?.[1]]) {
      if (key && UNMISTAKABLE.test(key)) known.add(key);
    }
  }
  const keys = [...known];
  return (text) => keys.some((key) => text.includes(key));
}

/** Gives a rule to call with each model call of one trace, in order. */
export function keyInPrompt(holdsKey: KeyFinder) {
  let reported = false;
  return function* (call: ModelCall, { calls }: Evidence): Iterable<Finding> {
    // Once in a history, a key is in every later request: only the first is worth a note.
    if (reported) return;
    const { continues, exchange, system, tools } = call;
    const { messages } = calls.conversation(call);
    const seen = continues ? sharedStart(calls.conversation(continues).messages, messages) : 0;
    const fresh = [messages.slice(seen), tools === continues?.tools ? [] : tools];
    reported = holdsKey(system) || holdsKey(JSON.stringify(fresh));
    if (!reported) return;
    const message = `Request ${exchange.request} has a key in its prompt, where the model can read and repeat it.`;
    yield findingAt(exchange, "leaked-key", message);
  };
}

export function* keyInUrlOrLog({ index, trace }: Evidence, holdsKey: KeyFinder): Iterable<Finding> {
  const inUrl = index.exchanges.find(({ url }) => holdsKey(url) || KEY_PARAMETER.test(url));
  if (inUrl) {
    const message = `Request ${inUrl.request} has a key in its URL, which servers and proxies log.`;
    yield findingAt(inUrl, "leaked-key", message);
  }
  const printed = trace.map((event) => (event.type === "output" ? event.text : "")).join("");
  if (holdsKey(printed)) yield { rule: "leaked-key", message: "The program printed a key." };
}
