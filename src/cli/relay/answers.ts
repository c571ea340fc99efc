import type { ServerResponse } from "node:http";
import { envelope } from "../../sim/providers/anthropic/errors";
import { errorOf } from "../../sim/providers/openai/errors";
import { Rejection } from "../../sim/providers/shared/rejection";
import type { Vendor } from "../../sim/wire";

/** A refusal that waiting cures. */
export class TooSoon extends Rejection {
  constructor(
    message: string,
    readonly waitMs: number,
  ) {
    super(429, message, { type: "requests", code: "rate_limit_exceeded" });
  }
}

/** With the codes by which clients know that no retry will help. */
export function outOfBudget(vendor: Vendor, message: string): Rejection {
  const code = vendor === "anthropic" ? "enforced_spend_limit_reached" : "insufficient_quota";
  return new Rejection(429, message, { type: code, code });
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Answers in the provider's own envelope, so that its SDK throws its usual error. */
export function sendRejection(response: ServerResponse, vendor: Vendor, rejection: Rejection) {
  if (rejection instanceof TooSoon) {
    response.setHeader("retry-after", Math.ceil(rejection.waitMs / 1000));
  } else if (rejection.status < 500) {
    response.setHeader("x-should-retry", "false");
  }
  const body = vendor === "anthropic" ? envelope(rejection, null) : { error: errorOf(rejection) };
  sendJson(response, rejection.status, body);
}
