import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";

const HASHES = new Map(Object.entries({ md5, sha1, sha256, sha384, sha512 }));

function createHash(algorithm: string) {
  const state = HASHES.get(algorithm.toLowerCase().replace("-", ""))?.create();
  if (!state) throw new Error(`Digest method not supported. Use ${[...HASHES.keys()].join(", ")}.`);
  const hash = {
    update: (data: string | Uint8Array) => (state.update(Buffer.from(data)), hash),
    digest(encoding?: BufferEncoding) {
      const bytes = Buffer.from(state.digest());
      return encoding ? bytes.toString(encoding) : bytes;
    },
  };
  return hash;
}

export const modules = {
  "node:crypto": {
    ...crypto,
    createHash,
    randomBytes: (size: number) => crypto.getRandomValues(Buffer.alloc(size)),
  },
};
