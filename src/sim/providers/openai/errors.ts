import type { ErrorObject } from "openai/resources/shared";
import type { HeaderMap } from "../../../trace/events";
import type { LimitState, Refusal, WireRequest } from "../../wire";
import { bearerOf } from "../shared/host";
import { modelNamedIn, periodOf } from "../shared/limit-words";
import { invalid, Rejection } from "../shared/rejection";

export const OVERLOADED = new Rejection(
  503,
  "Our servers are currently overloaded. Please try again later.",
  { type: "service_unavailable_error", code: "server_is_overloaded" },
);

const MESSAGES: Record<number, string> = {
  403: "You do not have permission to use this resource.",
  413: "The request body is too large.",
};

export function errorOf({ message, detail }: Rejection): ErrorObject {
  const { type = "invalid_request_error", param = null, code = null } = detail;
  return { message, type, param, code };
}

export function unsupportedParameter(name: string, advice = ""): Rejection {
  const message = `Unsupported parameter: '${name}' is not supported with this model.${advice}`;
  return invalid(message, name, "unsupported_parameter");
}

/** The real API echoes the ends of the key too. A short one is hidden whole. */
export function wrongKey(key: string): Rejection {
  const shown = key.length > 20 ? `${key.slice(0, 3)}********${key.slice(-4)}` : "********";
  return new Rejection(
    401,
    `Incorrect API key provided: ${shown}. You can find your API key at https://platform.openai.com/account/api-keys.`,
    { code: "invalid_api_key" },
  );
}

export function rejectionFor(request: WireRequest, refusal: Refusal): Rejection {
  if (refusal.kind === "status") return rejectionWith(refusal.status, request);
  if (refusal.kind === "limit") return overLimit(request, refusal.limit, refusal.waitMs);
  return new Rejection(
    429,
    "You exceeded your current quota, please check your plan and billing details. For more information on this error, read the docs: https://platform.openai.com/docs/guides/error-codes/api-errors.",
    { type: "insufficient_quota", code: "insufficient_quota" },
  );
}

function rejectionWith(status: number, request: WireRequest): Rejection {
  if (status === 401) return wrongKey(bearerOf(request) ?? "");
  if (status === 404 || status === 405) {
    const what = status === 404 ? "URL" : "method for URL";
    return new Rejection(status, `Invalid ${what} (${request.method} ${request.path})`);
  }
  if (status === 429) {
    const message = "Rate limit reached for requests. Please try again later.";
    return new Rejection(status, message, { type: "requests", code: "rate_limit_exceeded" });
  }
  if (status === 503 || status === 529) {
    return new Rejection(status, OVERLOADED.message, OVERLOADED.detail);
  }
  if (status < 500) return new Rejection(status, MESSAGES[status] ?? "The request was refused.");
  const message = "The server had an error while processing your request. Sorry about that!";
  return new Rejection(status, message, { type: "server_error" });
}

function overLimit(request: WireRequest, state: LimitState, waitMs?: number): Rejection {
  const { unit, limit, used, cost, perMs } = state;
  const period = perMs === 60_000 ? `min (${unit === "tokens" ? "T" : "R"}PM)` : periodOf(perMs);
  const scope = `${modelNamedIn(request)} in organization org-practice on ${unit} per ${period}`;
  const message =
    waitMs === undefined
      ? `Request too large for ${scope}: Limit ${limit}, Requested ${cost}. The input or output tokens must be reduced in order to run successfully.`
      : `Rate limit reached for ${scope}: Limit ${limit}, Used ${used}, Requested ${cost}. Please try again in ${duration(waitMs)}.`;
  return new Rejection(429, message, { type: unit, code: "rate_limit_exceeded" });
}

export function limitHeaders({ unit, limit, used, resetMs }: LimitState): HeaderMap {
  return {
    [`x-ratelimit-limit-${unit}`]: String(limit),
    [`x-ratelimit-remaining-${unit}`]: String(Math.max(0, limit - used)),
    [`x-ratelimit-reset-${unit}`]: duration(resetMs),
  };
}

/** As Go prints one: 20ms, 1.5s, 6m0s, 1h0m0s. */
function duration(exactMs: number): string {
  const ms = Math.ceil(exactMs);
  if (ms < 1000) return ms === 0 ? "0s" : `${ms}ms`;
  const hours = ms >= 3_600_000 ? `${Math.floor(ms / 3_600_000)}h` : "";
  const minutes = ms >= 60_000 ? `${Math.floor(ms / 60_000) % 60}m` : "";
  return `${hours}${minutes}${(ms % 60_000) / 1000}s`;
}
