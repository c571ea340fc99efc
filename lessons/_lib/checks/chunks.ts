// Streams that arrive exactly as a check or a demo wants them to.
import { sleep } from "../sleep";

/** Yields the pieces as bytes, a second apart. */
export async function* arriving(pieces: (string | Uint8Array)[]) {
  for (const piece of pieces) {
    await sleep(1000);
    yield typeof piece === "string" ? new TextEncoder().encode(piece) : piece;
  }
}

/** The bytes of `text`, in chunks of `size`. */
export function inChunksOf(size: number, text: string) {
  const bytes = new TextEncoder().encode(text);
  const length = Math.ceil(bytes.length / size);
  return arriving(
    Array.from({ length }, (_, i) => bytes.slice(i * size, (i + 1) * size)),
  );
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
