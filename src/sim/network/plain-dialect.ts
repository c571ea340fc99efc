import type { Dialect, WireReply } from "../wire";

export const STATUS_TEXTS: Record<number, string> = {
  200: "OK",
  201: "Created",
  202: "Accepted",
  204: "No Content",
  400: "Bad Request",
  401: "Unauthorized",
  402: "Payment Required",
  403: "Forbidden",
  404: "Not Found",
  408: "Request Timeout",
  409: "Conflict",
  413: "Payload Too Large",
  422: "Unprocessable Entity",
  429: "Too Many Requests",
  500: "Internal Server Error",
  502: "Bad Gateway",
  503: "Service Unavailable",
  504: "Gateway Timeout",
};

export function plainError(status: number, error = STATUS_TEXTS[status] ?? "Error"): WireReply {
  const headers = { "content-type": "application/json" };
  return { status, headers, body: JSON.stringify({ error }) };
}

/** How a course's own endpoints refuse: as an ordinary JSON service would. */
export const plainDialect: Dialect = {
  refuse(_request, refusal) {
    if (refusal.kind === "status") return plainError(refusal.status);
    if (refusal.kind === "quota") return plainError(429, "Quota used up. Waiting will not help.");
    return plainError(429, refusal.waitMs === undefined ? "Too large for the limit" : undefined);
  },
  limitHeaders: ({ unit, limit, used, resetMs }) => {
    const suffix = unit === "tokens" ? "-tokens" : "";
    return {
      [`x-ratelimit-limit${suffix}`]: String(limit),
      [`x-ratelimit-remaining${suffix}`]: String(limit - used),
      [`x-ratelimit-reset${suffix}`]: String(Math.ceil(resetMs / 1000)),
    };
  },
  tokensOf: (request) => Math.ceil(request.body.length / 4),
};
