import type { Libraries } from "../modules/libraries";
import { world } from "../world/current";

function getRandomValues<T extends ArrayBufferView>(array: T): T {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  for (let i = 0; i < bytes.length; i++) bytes[i] = world.random() * 256;
  return array;
}

function randomUUID(): string {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
    Math.floor(digit === "x" ? world.random() * 16 : 8 + world.random() * 4).toString(16),
  );
}

/** Seeded like all chance in a run, and so of no use for secrets. */
export function createCrypto(libraries: Libraries) {
  async function digest(algorithm: string | { name: string }, data: ArrayBuffer | Uint8Array) {
    const loaded = await world.hold(libraries.load("node:crypto"));
    const { createHash } = loaded as typeof import("node:crypto");
    const hash = createHash(typeof algorithm === "string" ? algorithm : algorithm.name);
    return Uint8Array.from(hash.update(new Uint8Array(data)).digest()).buffer;
  }
  return { getRandomValues, randomUUID, subtle: { digest } };
}
