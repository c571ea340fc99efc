import type { WireRequest } from "../../wire";
import type { Backend } from "../shared/backend";
import { bearerOf, type Host } from "../shared/host";
import { invalid, Rejection } from "../shared/rejection";
import { envelope, limitHeaders, rejectionFor } from "./errors";
import { messagesRoutes } from "./messages/routes";
import { modelRoutes } from "./models";
import { VERSIONS } from "./versions";

export const ANTHROPIC_MAX_BODY_BYTES = 32 * 1024 * 1024;

const BROWSER_HEADER = "anthropic-dangerous-direct-browser-access";

export function anthropicHost(backend: Backend): Host {
  return {
    routes: [...messagesRoutes(backend), ...modelRoutes(backend)],
    unsimulatedPaths:
      /^\/v1\/(files|skills|complete|messages\/batches|agents|sessions|environments|organizations)(\/|$)/,
    maxBodyBytes: ANTHROPIC_MAX_BODY_BYTES,
    requestIdHeader: "request-id",
    mintRequestId: () => `req_011${backend.ids.alphanumeric(21)}`,
    admit(request) {
      checkKey(request, backend.key);
      checkVersion(request.headers["anthropic-version"]);
    },
    rejectionFor,
    errorReply: (rejection, requestId) => ({
      body: envelope(rejection, requestId),
      headers: { "x-should-retry": String(mayRetry(rejection)) },
    }),
    limitHeaders: (limit) => limitHeaders(limit, backend.now()),
  };
}

function checkKey(request: WireRequest, key: string): void {
  const { headers } = request;
  if (headers.origin && !headers[BROWSER_HEADER]) {
    throw new Rejection(401, `CORS requests must set '${BROWSER_HEADER}' header`);
  }
  const given = headers["x-api-key"] || bearerOf(request);
  if (given === key) return;
  if (!given) throw new Rejection(401, "x-api-key header is required");
  throw new Rejection(401, headers["x-api-key"] ? "invalid x-api-key" : "API key is invalid.");
}

function checkVersion(version: string | undefined): void {
  if (!version) throw invalid("anthropic-version: header is required");
  if (!VERSIONS.includes(version)) {
    throw invalid(`anthropic-version: "${version}" is not a valid version`);
  }
}

/** The SDK obeys this hint, and it says true even of a 429 that waiting cannot cure. */
function mayRetry({ status }: Rejection): boolean {
  return status === 408 || status === 409 || status === 429 || status >= 500;
}
