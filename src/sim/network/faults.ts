import type { Fault, StatusFault } from "../../trace/events";
import type { Dialect, WireReply, WireRequest } from "../wire";

const NAMED_FAULTS = ["hang", "drop", "quota", "lost", "stall", "cut", "error-event"];

export function assertFault(fault: Fault): void {
  const status = typeof fault === "object" ? fault?.status : fault;
  const isStatus = typeof status === "number" && status >= 200 && status <= 599;
  if (isStatus || NAMED_FAULTS.includes(fault as string)) return;
  throw new TypeError(
    `${JSON.stringify(fault)} is not a fault. Use a status, { status, retryAfter } or one of: ${NAMED_FAULTS.join(", ")}.`,
  );
}

export function statusReply(
  { status, retryAfter, asDate, headers }: StatusFault,
  request: WireRequest,
  dialect: Dialect,
  sentAt: number,
): WireReply {
  const reply = dialect.refuse(request, { kind: "status", status });
  if (retryAfter !== undefined) {
    // An HTTP date has whole seconds; rounding down would ask for too short a wait.
    const date = new Date(Math.ceil(sentAt / 1000 + retryAfter) * 1000);
    reply.headers["retry-after"] = asDate ? date.toUTCString() : String(retryAfter);
  }
  for (const [name, value] of Object.entries(headers ?? {})) {
    reply.headers[name.toLowerCase()] = value;
  }
  return reply;
}

/** The error of a broken connection, shaped as Node's `fetch` shapes it. */
export function connectionError(code: string, cause: string, message = "fetch failed"): TypeError {
  return new TypeError(message, { cause: Object.assign(new Error(cause), { code }) });
}
