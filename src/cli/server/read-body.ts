import type { IncomingMessage } from "node:http";

/** Gives undefined as soon as the body is known to be too large, and lets the rest go by unkept. */
export function readBody(
  incoming: IncomingMessage,
  maxBytes: number,
  done: (body?: string) => void,
) {
  if (Number(incoming.headers["content-length"]) > maxBytes) return done();
  const chunks: Buffer[] = [];
  let bytes = 0;
  incoming.on("data", (chunk: Buffer) => {
    if (bytes > maxBytes) return;
    bytes += chunk.length;
    chunks.push(chunk);
    if (bytes <= maxBytes) return;
    chunks.length = 0;
    done();
  });
  incoming.on("end", () => {
    if (bytes > maxBytes) return;
    done((chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)).toString());
  });
}
