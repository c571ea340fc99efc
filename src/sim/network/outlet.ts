import type { Fault, HeaderMap } from "../../trace/events";
import type { Vendor, WireReply } from "../wire";
import { type Delivery, framesOf } from "./delivery";
import type { Receiver } from "./receiver";

/** A way out of the simulator for one request, to a real server. */
export interface Outlet {
  /** Whose API the server speaks. */
  vendor: Vendor;
  /** The reply comes as `open`, `write`s and `close`. Returns the way to cancel. */
  send(receiver: Receiver): () => void;
}

/** Collects a real reply whole, so that a fault can damage it as it would a simulated one. */
export function damaging(fault: Fault, delivery: Delivery, overloaded: () => WireReply): Receiver {
  const decoder = new TextDecoder();
  let head: { status: number; headers: HeaderMap };
  let body = "";
  return {
    reply: (reply) => delivery.send(reply),
    open: (status, headers) => void (head = { status, headers }),
    write: (bytes) => void (body += decoder.decode(bytes, { stream: true })),
    fail: (error) => delivery.fail(error),
    close() {
      if (head.headers["content-type"]?.includes("event-stream")) {
        const overload = () => [`event: error\ndata: ${overloaded().body}\n\n`];
        return delivery.send({ ...head, frames: framesOf(body), overload });
      }
      delivery.send(
        fault === "error-event" && head.status < 300 ? overloaded() : { ...head, body },
      );
    },
  };
}
