import { createHash } from "node:crypto";

/** A short name for some content, which changes when the content does. */
export function fingerprint(content: string | Buffer): string {
  return createHash("sha1").update(content).digest("hex").slice(0, 10);
}
