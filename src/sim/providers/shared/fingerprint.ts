/** One step of a 32-bit hash. */
export function fold(state: number, value: number): number {
  const product = Math.imul(state ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/**
 * A 53-bit hash of a text, continued from the fingerprint of what came before. It shows accidental
 * change and keeps no secret. Saved transcripts hold these numbers, so they must never change.
 */
export function fingerprint(text: string, before = 0): number {
  let low = fold(before | 0, text.length + 1);
  let high = (before / 2 ** 32) | 0;
  for (let i = 0; i < text.length; i++) {
    low = fold(low, text.charCodeAt(i));
    high = (Math.imul(high, 31) + low) | 0;
  }
  return (fold(high, text.length) >>> 11) * 2 ** 32 + (low >>> 0);
}

const SEAL_LENGTH = 11;

/** A fingerprint as text of a fixed length. */
export function stamp(value: number): string {
  return value.toString(36).padStart(SEAL_LENGTH, "0");
}

/** Adds a check to the text, so that any world can tell later whether it came back whole. */
export function seal(text: string): string {
  return text + stamp(fingerprint(text));
}

/** The text that was sealed; undefined if it was edited, clipped or never sealed. */
export function unseal(sealed: string): string | undefined {
  const text = sealed.slice(0, -SEAL_LENGTH);
  return seal(text) === sealed ? text : undefined;
}
