import { sha256 } from "@noble/hashes/sha2.js";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { isConditions, type Conditions } from "./conditions";

/** What a playground link carries. */
export interface Shared {
  code: string;
  conditions: Conditions;
}

const VERSION = 1;
export const MOST_BYTES = 1_000_000;
/** Deflate can swell a thousandfold, so the size is looked at after each slice this long. */
const SLICE = 1024;

const DAMAGED =
  "This link is damaged, most likely cut short on its way. Ask the sender to copy the whole link again.";
const TOO_LARGE = "A playground link holds at most 1 MB of code.";

function base64url(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
}

/** Deflate has no check of its own, and a changed letter could give other code that still reads. */
export const checksum = (packed: string) => base64url(sha256(strToU8(packed))).slice(0, 6);

/** The part of the address after `#/playground/`. It ends in a digit, which chat apps never trim. */
export function packLink(shared: Shared): string {
  const json = strToU8(JSON.stringify(shared));
  if (json.length > MOST_BYTES) throw new Error(TOO_LARGE);
  return seal(deflateSync(json, { level: 9 }));
}

export function seal(deflated: Uint8Array): string {
  const packed = base64url(deflated);
  return `${checksum(packed)}.${packed}.${VERSION}`;
}

/** Throws an error whose message is for the reader. */
export function unpackLink(payload: string): Shared {
  const [, sum, packed = "", version] = /^([\w-]{6})\.([\w-]+)\.(\d+)/.exec(payload) ?? [];
  if (sum !== checksum(packed)) throw new Error(DAMAGED);
  if (Number(version) !== VERSION) {
    throw new Error("This link was made by a newer version of the course. Open it there.");
  }
  let size = 0;
  let json = "";
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const decoder = new TextDecoder();
    const inflate = new Inflate((part) => {
      size += part.length;
      json += decoder.decode(part, { stream: true });
    });
    for (let at = 0; at < bytes.length && size <= MOST_BYTES; at += SLICE) {
      inflate.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
    }
    if (size <= MOST_BYTES) {
      const { code, conditions } = JSON.parse(json) as Record<string, unknown>;
      if (typeof code === "string" && isConditions(conditions)) return { code, conditions };
    }
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  throw new Error(size > MOST_BYTES ? TOO_LARGE : DAMAGED);
}
