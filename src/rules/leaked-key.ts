import { PRACTICE_KEY } from "../trace/events";
import type { Exchange } from "../trace/exchanges";
import { apiOfExchange } from "../trace/history/model-calls";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

const KEY_HEADERS = ["authorization", "x-api-key", "api-key"];
const KEY_PARAMETER = /[?&](api[-_]?key|access[-_]?token)=[^&]/i;
/** A shorter key, or one that is a plain word, could stand in any text by chance. */
const UNMISTAKABLE = /^(?=.*[^a-z])\S{8,}$/i;

export function* leakedKeys({ index, trace }: Evidence): Iterable<Finding> {
  const keys = keysOf(index.exchanges);
  const holdsKey = (text: string) => keys.some((key) => text.includes(key));

  const inUrl = index.exchanges.find(({ url }) => holdsKey(url) || KEY_PARAMETER.test(url));
  if (inUrl) {
    const message = `Request ${inUrl.request} has a key in its URL, which servers and proxies log.`;
    yield findingAt(inUrl, "leaked-key", message);
  }
  // Once in a history, a key is in every later request: only the first is worth a note.
  const inPrompt = index.exchanges.find((sent) => apiOfExchange(sent) && holdsKey(sent.body));
  if (inPrompt) {
    const message = `Request ${inPrompt.request} has a key in its body, where the model can read and repeat it.`;
    yield findingAt(inPrompt, "leaked-key", message);
  }
  const printed = trace.map((event) => (event.type === "output" ? event.text : "")).join("");
  if (holdsKey(printed)) yield { rule: "leaked-key", message: "The program printed a key." };
}

/** The keys that a server accepted. */
function keysOf(exchanges: Exchange[]): string[] {
  const keys = new Set([PRACTICE_KEY]);
  for (const { ok, headers } of exchanges) {
    for (const name of ok ? KEY_HEADERS : []) {
      const key = headers[name]?.replace(/^\w+ +/, "") ?? "";
      if (UNMISTAKABLE.test(key)) keys.add(key);
    }
  }
  return [...keys];
}
