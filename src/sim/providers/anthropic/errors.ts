import type { ErrorResponse, ErrorType } from "@anthropic-ai/sdk/resources/shared";
import type { HeaderMap } from "../../../trace/events";
import type { LimitState, Refusal, WireRequest } from "../../wire";
import { modelNamedIn, periodOf } from "../shared/limit-words";
import { Rejection } from "../shared/rejection";

const BY_STATUS: Record<number, [type: ErrorType | (string & {}), message: string]> = {
  400: ["invalid_request_error", "There was an issue with the format or content of your request."],
  401: ["authentication_error", "invalid x-api-key"],
  402: ["billing_error", "There is an issue with your billing or payment information."],
  403: ["permission_error", "Your API key does not have permission to use the specified resource."],
  404: ["not_found_error", "Not found"],
  405: ["invalid_request_error", "Method Not Allowed"],
  409: ["conflict_error", "The request conflicts with the current state of the resource."],
  413: ["request_too_large", "Request exceeds the maximum size"],
  429: ["rate_limit_error", "This request would exceed your rate limit. Please try again later."],
  500: ["api_error", "Internal server error"],
  504: ["timeout_error", "Request timed out"],
  529: ["overloaded_error", "Overloaded"],
};

const kindOf = (status: number) => BY_STATUS[status] ?? BY_STATUS[status < 500 ? 400 : 500]!;

export function rejectionWith(status: number): Rejection {
  return new Rejection(status, kindOf(status)[1]);
}

export function envelope({ status, message, detail }: Rejection, requestId: string | null) {
  const details = detail.code ? { error_code: detail.code } : undefined;
  const error = { type: kindOf(status)[0], message, details } as ErrorResponse["error"];
  return { type: "error", error, request_id: requestId } satisfies ErrorResponse;
}

export function rejectionFor(request: WireRequest, refusal: Refusal): Rejection {
  if (refusal.kind === "status") return rejectionWith(refusal.status);
  if (refusal.kind === "quota") {
    const message = "Your organization has reached its monthly spend limit.";
    return new Rejection(429, message, { code: "enforced_spend_limit_reached" });
  }
  const { limit, unit, perMs } = refusal.limit;
  const rate = `${limit.toLocaleString("en-US")} ${unit === "tokens" ? "input tokens" : unit}`;
  return new Rejection(
    429,
    `This request would exceed your organization's rate limit of ${rate} per ${periodOf(perMs)} (org: practice, model: ${modelNamedIn(request)}). For details, refer to: https://docs.claude.com/en/api/rate-limits. You can see the response headers for current usage. Please reduce the prompt length or the maximum tokens requested, or try again later.`,
  );
}

export function limitHeaders({ unit, limit, used, resetMs }: LimitState, now: number): HeaderMap {
  const reset = new Date(Math.ceil((now + resetMs) / 1000) * 1000).toISOString();
  const headers: HeaderMap = {};
  for (const name of unit === "tokens" ? ["tokens", "input-tokens"] : [unit]) {
    headers[`anthropic-ratelimit-${name}-limit`] = String(limit);
    headers[`anthropic-ratelimit-${name}-remaining`] = String(Math.max(0, limit - used));
    headers[`anthropic-ratelimit-${name}-reset`] = reset.replace(".000", "");
  }
  return headers;
}
