import { LONGEST_DELAY } from "../../runtime/globals/timers";
import type { LiveHost } from "../../runtime/live/link";
import type { Outbox } from "../outbox";
import type { Platform } from "../runner";

/** The only part of this folder that runs inside the worker. */
export function createLiveHost({ realNow, after }: Platform, outbox: Outbox): LiveHost {
  return {
    now: realNow,
    async rest(woken, ms) {
      outbox.send({ notice: "resting", resting: true });
      let cancel: (() => void) | undefined;
      await new Promise<void>((resolve) => {
        void woken.then(resolve);
        if (ms !== undefined) cancel = after(Math.min(ms, LONGEST_DELAY), resolve);
      });
      cancel?.();
      outbox.send({ notice: "resting", resting: false });
    },
    send: (request, sent) => outbox.send({ notice: "live-send", request, sent }),
    cancel: (request) => outbox.send({ notice: "live-cancel", request }),
  };
}
