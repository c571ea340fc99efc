import type { HeaderMap } from "../../../trace/events";
import type { LimitState, Refusal, Service, WireRequest, WireReply, WireStream } from "../../wire";
import { notSimulated, Rejection } from "./rejection";

export type Stream = Pick<WireStream, "frames" | "overload">;

export interface Route {
  method: string;
  /** Its one group, if it has one, is the `id` that `answer` gets. */
  path: RegExp;
  /** JSON text or a stream; it throws a `Rejection` to refuse. */
  answer(request: WireRequest, id: string): string | Stream;
  /** What the request takes from a token limit. */
  tokensOf?(request: WireRequest): number;
}

/** All that sets one vendor's host apart. */
export interface Host {
  routes: Route[];
  /** Paths that only the real host has. */
  unsimulatedPaths: RegExp;
  maxBodyBytes: number;
  requestIdHeader: string;
  mintRequestId(): string;
  /** Throws unless the key and the other headers are in order. */
  admit(request: WireRequest): void;
  rejectionFor(request: WireRequest, refusal: Refusal): Rejection;
  errorReply(rejection: Rejection, requestId: string): { body: object; headers?: HeaderMap };
  limitHeaders(limit: LimitState): HeaderMap;
}

export function serve(host: Host): Service {
  function fail(rejection: Rejection): WireReply {
    const requestId = host.mintRequestId();
    const { body, headers } = host.errorReply(rejection, requestId);
    return {
      status: rejection.status,
      headers: { ...headersFor("application/json", requestId), ...headers },
      body: JSON.stringify(body),
    };
  }

  function headersFor(contentType: string, requestId = host.mintRequestId()): HeaderMap {
    const headers: HeaderMap = { "content-type": contentType };
    headers[host.requestIdHeader] = requestId;
    return headers;
  }

  const routeOf = ({ method, path }: WireRequest) =>
    host.routes.find((route) => route.method === method && route.path.test(path));

  function answer(request: WireRequest): string | Stream {
    const withStatus = (status: number) => host.rejectionFor(request, { kind: "status", status });
    if (isLarger(request.body, host.maxBodyBytes)) throw withStatus(413);
    const { path } = request;
    const route = routeOf(request);
    if (!route) {
      if (host.unsimulatedPaths.test(path)) throw new Rejection(404, notSimulated(path));
      throw withStatus(host.routes.some((other) => other.path.test(path)) ? 405 : 404);
    }
    host.admit(request);
    return route.answer(request, route.path.exec(path)?.[1] ?? "");
  }

  return {
    handle(request) {
      try {
        const body = answer(request);
        return typeof body === "string"
          ? { status: 200, headers: headersFor("application/json"), body }
          : { status: 200, headers: headersFor("text/event-stream; charset=utf-8"), ...body };
      } catch (thrown) {
        if (thrown instanceof Rejection) return fail(thrown);
        throw thrown;
      }
    },
    refuse: (request, refusal) => fail(host.rejectionFor(request, refusal)),
    limitHeaders: host.limitHeaders,
    tokensOf(request) {
      try {
        return routeOf(request)?.tokensOf?.(request) ?? 0;
      } catch (thrown) {
        if (thrown instanceof Rejection) return 0;
        throw thrown;
      }
    },
  };
}

function isLarger(text: string, bytes: number): boolean {
  if (text.length > bytes) return true;
  return text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes;
}

export function bearerOf({ headers }: Pick<WireRequest, "headers">): string | undefined {
  return /^bearer (.*)/i.exec(headers.authorization ?? "")?.[1];
}
