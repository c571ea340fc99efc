import { LRUCache } from "lru-cache";
import { lookup } from "mrmime";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { unescape } from "node:querystring";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

export interface ServedFile {
  /** Changes whenever the content does. */
  version: string;
  read(): Buffer | Promise<Buffer>;
}

/** `path` has no leading slash, and no part of it starts with a dot. */
export type FindFile = (path: string) => ServedFile | undefined;

const KEPT_BYTES = 256 * 2 ** 20;
const COMPRESSIBLE = /^text\/|javascript|json|xml/;
const LOOPBACK_PEER = /^(::1|(::ffff:)?127\..*)$/;

/** Serves files to a classroom: read and compressed once for everyone, and never stale. */
export function sendFiles(find: FindFile): RequestListener {
  const bodies = new LRUCache<string, Buffer, { file: ServedFile; compress: boolean }>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (body) => Math.min(body.length + 1, KEPT_BYTES),
    // A file that is pushed out while it is being read must still reach those who wait for it.
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { file, compress } }) {
      const body = await file.read();
      return compress ? promisify(gzip)(body) : body;
    },
  });

  async function send(request: IncomingMessage, response: ServerResponse) {
    if (request.method !== "GET" && request.method !== "HEAD") {
      return refuse(response.setHeader("allow", "GET, HEAD"), 405, "This server only sends files.");
    }
    const path = unescape(request.url!.split("?")[0]!).replace(/\/$/, "/index.html").slice(1);
    const file = /(^|\/)\.|[\\\0]/.test(path) ? undefined : find(path);
    if (!file) return refuse(response, 404, "There is no such file in this course.");

    const type = lookup(path) ?? "application/octet-stream";
    const etag = `W/"${file.version}"`;
    response.setHeader("etag", etag).setHeader("cache-control", "no-cache");
    response.setHeader("vary", "accept-encoding");
    if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();

    const isText = COMPRESSIBLE.test(type);
    // To the same machine, sending is quicker than compressing.
    const compress =
      isText &&
      /\bgzip\b/.test(String(request.headers["accept-encoding"])) &&
      !LOOPBACK_PEER.test(request.socket.remoteAddress ?? "");
    const body = await bodies.forceFetch(`${compress} ${etag} ${path}`, {
      context: { file, compress },
    });
    response.writeHead(200, {
      "content-type": isText ? `${type}; charset=utf-8` : type,
      "content-length": body.length,
      ...(compress && { "content-encoding": "gzip" }),
    });
    response.end(body);
  }

  return (request, response) => {
    send(request, response).catch(() => refuse(response, 500, "The file could not be read."));
  };
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(reason);
}
