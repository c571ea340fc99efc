import { estimateTokens } from "../../catalog/tokens";
import { fingerprint } from "./fingerprint";

/** What a message's role and boundaries cost. */
export const MESSAGE_TOKENS = 4;
/** Images and PDFs are not opened, so each costs the same. */
export const ATTACHMENT_TOKENS = 1000;

/** A piece of the prompt up to which the caller wants it cached, and for how long. */
export interface CacheMark {
  piece: number;
  ttlMs: number;
}

/** A request as the model reads it: a row of pieces, counted and compared by prefix. */
export class Prompt {
  tokens = 0;
  readonly marks: CacheMark[] = [];
  readonly #labels: string[] = [];
  readonly #texts: string[] = [];
  readonly #ends: number[] = [];
  readonly #prints: number[] = [];

  /** The index of the last piece. */
  get last(): number {
    return this.#texts.length - 1;
  }

  /** The label, such as a role, tells equal texts apart and costs nothing. */
  add(label: string, text: string, tokens = estimateTokens(text)): void {
    this.#labels.push(label);
    this.#texts.push(text);
    this.#ends.push((this.tokens += tokens));
  }

  markLast(ttlMs: number): void {
    this.marks.push({ piece: this.last, ttlMs });
  }

  tokensThrough(piece: number): number {
    return this.#ends[piece] ?? 0;
  }

  /** Computed on demand, since most requests need none. */
  fingerprintThrough(piece: number): number {
    const prints = this.#prints;
    for (let i = prints.length; i <= piece; i++) {
      prints.push(fingerprint(this.#texts[i]!, fingerprint(this.#labels[i]!, prints.at(-1))));
    }
    return prints[piece] ?? 0;
  }
}
