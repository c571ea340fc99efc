import { LRUCache } from "lru-cache";

/**
 * A request body, as it is or as pieces of an earlier one. A harness resends its whole history on
 * every turn; packing keeps a trace's size in step with what is new.
 */
export type PackedText = string | { base: number; pieces: Piece[] };

/** New text, or the range of the base that stands here. */
type Piece = string | [start: number, end: number];

/** The shortest stretch worth pointing at. */
const PROBE = 32;
const MOST_PROBES = 200;
/** How many conversations may interleave and still each find its own last request. */
const MOST_BASES = 64;

/** The length of the match between `a` from `i` and `b` from `j`, compared a block at a time. */
function matchLength(a: string, i: number, b: string, j: number): number {
  const most = Math.min(a.length - i, b.length - j);
  let length = 0;
  for (let block = 4096; block >= 1; block >>= 3) {
    while (
      length + block <= most &&
      a.slice(i + length, i + length + block) === b.slice(j + length, j + length + block)
    ) {
      length += block;
    }
  }
  return length;
}

function piecesOf(text: string, base: string): Piece[] {
  const pieces: Piece[] = [];
  let written = 0;
  let from = 0;
  let at = 0;
  let stride = PROBE;
  for (let probes = 0; probes < MOST_PROBES && at + PROBE <= text.length; probes++) {
    const probe = text.slice(at, at + PROBE);
    let start = base.indexOf(probe, from);
    if (start < 0 && from > 0) start = base.indexOf(probe);
    if (start < 0) {
      at += stride;
      stride += stride >> 1;
      continue;
    }
    from = start + matchLength(text, at, base, start);
    const end = at + from - start;
    for (; at > written && start > 0 && text[at - 1] === base[start - 1]; at--) start--;
    if (at > written) pieces.push(text.slice(written, at));
    pieces.push([start, from]);
    written = at = end;
    stride = PROBE;
  }
  if (written < text.length) pieces.push(text.slice(written));
  // A slice of a string keeps the whole string alive; a clone does not.
  return structuredClone(pieces);
}

/** The length of the text, without unpacking it. */
export function lengthOf(packed: PackedText): number {
  if (typeof packed === "string") return packed.length;
  return packed.pieces.reduce(
    (sum, p) => sum + (typeof p === "string" ? p.length : p[1] - p[0]),
    0,
  );
}

export class TextPacker {
  #bases: { id: number; text: string }[] = [];

  pack(id: number, text: string): PackedText {
    if (text.length < 4 * PROBE) return text;
    const base = this.#takeBase(text);
    if (this.#bases.push({ id, text }) > MOST_BASES) this.#bases.shift();
    return base ? { base: base.id, pieces: piecesOf(text, base.text) } : text;
  }

  /** The earlier text that starts most like this one; of near equals, the latest. */
  #takeBase(text: string) {
    let best: { id: number; text: string } | undefined;
    let longest = 0;
    for (const base of this.#bases) {
      const length = matchLength(text, 0, base.text, 0);
      if (length + PROBE < longest) continue;
      best = base;
      longest = Math.max(longest, length);
    }
    // A long text that this one continues will not be needed again.
    if (best && longest > 4096 && longest > best.text.length * 0.9) {
      this.#bases.splice(this.#bases.indexOf(best), 1);
    }
    return best;
  }
}

export class TextUnpacker {
  #packed = new Map<number, PackedText>();
  #texts = new LRUCache<number, string>({
    maxSize: 16_000_000,
    sizeCalculation: (text) => text.length + 1,
  });

  add(id: number, packed: PackedText): void {
    this.#packed.set(id, packed);
  }

  text(id: number): string {
    const chain: [id: number, pieces: Piece[]][] = [];
    let link = this.#texts.get(id) ?? this.#packed.get(id) ?? "";
    while (typeof link !== "string") {
      chain.push([id, link.pieces]);
      id = link.base;
      link = this.#texts.get(id) ?? this.#packed.get(id) ?? "";
    }
    return chain.reduceRight((base, [id, pieces]) => {
      const text = pieces.map((p) => (typeof p === "string" ? p : base.slice(...p))).join("");
      this.#texts.set(id, text);
      return text;
    }, link);
  }
}
