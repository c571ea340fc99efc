import type { Trace } from "../../trace/events";
import type { Exchange } from "../../trace/exchanges";

/** How many requests one timer may be seen to end at once. */
const MOST_AT_ONCE = 200;

/** The timer whose firing aborted a request, if one did. An SDK's timeout has no other sign. */
export function timerThatEnded({ end }: Exchange, events: Trace): number | undefined {
  if (end?.how !== "aborted") return undefined;
  for (let i = end.index - 1; i >= end.index - MOST_AT_ONCE && events[i]?.at === end.at; i--) {
    const event = events[i]!;
    if (event.type === "timer-end" && event.how === "fired") return event.timer;
    const alongside = event.type === "end" && event.how === "aborted";
    if (!alongside && event.type !== "timer-end" && event.type !== "output") break;
  }
  return undefined;
}
