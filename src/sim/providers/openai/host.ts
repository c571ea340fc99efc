import type { WireRequest } from "../../wire";
import type { Backend } from "../shared/backend";
import { bearerOf, type Host } from "../shared/host";
import { invalid, Rejection } from "../shared/rejection";
import { chatRoutes } from "./chat/routes";
import { errorOf, limitHeaders, rejectionFor, wrongKey } from "./errors";
import { modelRoutes } from "./models";
import { responsesRoutes } from "./responses/routes";

export const OPENAI_MAX_BODY_BYTES = 50 * 1024 * 1024;

export function openaiHost(backend: Backend): Host {
  return {
    routes: [...responsesRoutes(backend), ...chatRoutes(backend), ...modelRoutes(backend)],
    unsimulatedPaths:
      /^\/v1\/(audio|batches|completions|containers|conversations|embeddings|evals|files|fine_tuning|images|moderations|realtime|uploads|vector_stores|videos|responses\/compact|responses\/[^/]+\/(cancel|input_items))(\/|$)/,
    maxBodyBytes: OPENAI_MAX_BODY_BYTES,
    requestIdHeader: "x-request-id",
    mintRequestId: () => `req_${backend.ids.hex(32)}`,
    admit(request) {
      checkKey(bearerOf(request), backend.key);
      if (request.method === "POST") checkContentType(request);
    },
    rejectionFor,
    errorReply: (rejection) => ({ body: { error: errorOf(rejection) } }),
    limitHeaders,
  };
}

function checkKey(given: string | undefined, key: string): void {
  if (!given) throw new Rejection(401, "Missing bearer or basic authentication in header");
  if (given !== key) throw wrongKey(given);
}

function checkContentType({ headers }: WireRequest): void {
  const type = headers["content-type"] ?? "";
  if (/^application\/json\b/i.test(type)) return;
  throw invalid(
    `Unsupported content type: '${type}'. This API method only accepts 'application/json' requests, but you specified the header 'Content-Type: ${type}'. Please try again with a supported content type.`,
    undefined,
    "unsupported_content_type",
  );
}
