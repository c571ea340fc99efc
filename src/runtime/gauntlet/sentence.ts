import { apiOf } from "../../trace/requests/read-request";
import type { GauntletFault } from "./author-api";
import { BEHAVIOURS } from "./behaviours";
import { isTrouble, type Encounter } from "./meddler";

/** Says what a run met, as in "a 529, then a stream that stalls". */
export function sentenceOf(encounters: Encounter[]): string {
  const phrases: string[] = [];
  let normal = 0;
  for (const encounter of encounters) {
    if (!isTrouble(encounter)) {
      normal++;
      continue;
    }
    if (normal > 0) phrases.push(normal === 1 ? "a normal reply" : `${normal} normal replies`);
    normal = 0;
    phrases.push(phraseOf(encounter));
  }
  return phrases.join(", then ") || "no faults at all";
}

function phraseOf({ fault, behaviour, url, streamed }: Encounter): string {
  if (behaviour) return BEHAVIOURS[behaviour].phrase;
  const { host, pathname } = new URL(url);
  const phrase = faultPhrase(fault!, streamed ? "stream" : "reply");
  return apiOf(pathname) ? phrase : `${phrase} (${host}${pathname})`;
}

function faultPhrase(fault: GauntletFault, reply: string): string {
  if (typeof fault === "number") return `a ${fault}`;
  if (typeof fault === "object") {
    const { status, retryAfter, asDate } = fault;
    if (retryAfter === undefined) return `a ${status}`;
    return `a ${status} that asks for ${asDate ? "a wait until a date" : `a wait of ${retryAfter} s`}`;
  }
  return {
    hang: "a request that hangs",
    drop: "a dropped connection",
    quota: "a 429 for a spent quota",
    outage: "an outage that does not end",
    lost: "a request that goes through but gets no reply",
    stall: `a ${reply} that stalls`,
    cut: `a ${reply} that ends too early`,
    "error-event": reply === "stream" ? "an error in mid-stream" : "a late overload error",
  }[fault];
}
