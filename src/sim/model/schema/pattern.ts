/**
 * A schema's `pattern`, read by hand: running it as a native expression could take exponential time.
 * Look-arounds and back-references are passed over.
 */
type Node = RegExp | "^" | "$" | Repeat[][];
interface Repeat {
  node: Node;
  min: number;
  max: number;
}

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\[pP]\{[^}]*\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.|\(\?(?:<?[=!]|:|<\w+>)|(?:[*+?]|\{\d+,?\d*\})\??|./gs;
const SIGNS: Record<string, [number, number]> = {
  "*": [0, Infinity],
  "+": [1, Infinity],
  "?": [0, 1],
};
const MAX_PATTERN = 500;
const MAX_STEPS = 20_000;
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const CHARACTERS = ["a", "A", "1", ...PRINTABLE];

function parse(tokens: string[]): Repeat[][] {
  const choices: Repeat[][] = [[]];
  for (let token = tokens.pop(); token && token !== ")"; token = tokens.pop()) {
    const sequence = choices.at(-1)!;
    const last = sequence.at(-1);
    const counts = /^\{(\d+)(,?)(\d*)/.exec(token);
    if (token === "|") choices.push([]);
    else if (last && counts) {
      last.min = Number(counts[1]);
      last.max = counts[2] ? Number(counts[3] || Infinity) : last.min;
    } else if (last && SIGNS[token[0]!]) [last.min, last.max] = SIGNS[token[0]!]!;
    else sequence.push({ node: nodeOf(token, tokens), min: 1, max: 1 });
  }
  return choices;
}

function nodeOf(token: string, tokens: string[]): Node {
  if (token === "^" || token === "$") return token;
  if (token.startsWith("(")) {
    const group = parse(tokens);
    return /[=!]$/.test(token) ? [[]] : group;
  }
  if (/^\\[bB1-9]/.test(token)) return [[]];
  try {
    return new RegExp(token, /\\p/i.test(token) ? "u" : "");
  } catch {
    return [[]];
  }
}

export class Pattern {
  readonly #root: Node;
  #steps = 0;

  constructor(source: string) {
    this.#root = parse((source.slice(0, MAX_PATTERN).match(TOKEN) ?? []).reverse());
  }

  matches(text: string): boolean {
    this.#steps = MAX_STEPS;
    const starts = Array.from({ length: Math.min(text.length, MAX_PATTERN) + 1 }, (_, at) => at);
    return this.#ends(this.#root, starts, text).length > 0;
  }

  /** A short text that matches, drawn out to `minLength` where the pattern allows. */
  example(minLength: number): string {
    this.#steps = MAX_STEPS;
    const lacking = minLength - this.#write(this.#root, { lacking: 0 }).length;
    this.#steps = MAX_STEPS;
    return this.#write(this.#root, { lacking });
  }

  #write(node: Node, room: { lacking: number }): string {
    if (typeof node === "string") return "";
    if (node instanceof RegExp) return CHARACTERS.find((char) => node.test(char)) ?? node.source;
    let text = "";
    for (const { node: inner, min, max } of node[0]!) {
      for (let count = 0; count < max && this.#steps-- > 0; count++) {
        if (count >= min && room.lacking <= 0) break;
        const piece = this.#write(inner, count < min ? room : { lacking: 0 });
        if (count >= min) room.lacking -= piece.length;
        text += piece;
      }
    }
    return text;
  }

  /** Every position at which the node can end, given those at which it may start. */
  #ends(node: Node, starts: number[], text: string): number[] {
    this.#steps -= 1 + starts.length;
    if (this.#steps < 0) return [];
    if (typeof node === "string") {
      return starts.filter((at) => at === (node === "^" ? 0 : text.length));
    }
    if (node instanceof RegExp) {
      return starts.filter((at) => node.test(text.charAt(at))).map((at) => at + 1);
    }
    const ends = node.flatMap((sequence) =>
      sequence.reduce((from, repeat) => this.#repeatEnds(repeat, from, text), starts),
    );
    return [...new Set(ends)];
  }

  #repeatEnds({ node, min, max }: Repeat, starts: number[], text: string): number[] {
    const ends = new Set<number>();
    for (let count = 0, from = starts; from.length > 0; count++) {
      if (count >= min) {
        from = from.filter((at) => !ends.has(at));
        for (const at of from) ends.add(at);
      }
      from = count < max ? this.#ends(node, from, text) : [];
    }
    return [...ends];
  }
}
