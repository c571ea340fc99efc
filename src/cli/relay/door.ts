import { LRUCache } from "lru-cache";
import { createHash, timingSafeEqual } from "node:crypto";

/** An address gets this many wrong codes judged at once, and then one in each `TURN_MS`. */
export const FREE_GUESSES = 5;
export const TURN_MS = 1000;
export const LONGEST_WAIT_MS = 5000;
const MOST_WAITING = 64;
const MISTAKES_REMEMBERED = 32;
export const MOST_ADDRESSES = 5000;

/** `unjudged`: its turn did not come, and so nothing was learnt about the code. */
export type Verdict = "right" | "wrong" | "unjudged";

interface Line {
  /** When the address will have all its free guesses back. */
  clearAt: number;
  waiting: { judge(): void; giveUp(): void }[];
  timer?: NodeJS.Timeout;
  mistakes: Set<string>;
}

const digestOf = (code: string) => createHash("sha256").update(code).digest();

/**
 * Judges class codes. What is slowed is the judging, not the refusal: a guesser who sends many at
 * once would only have to see which answer is not late. So that one guesser cannot shut out a class
 * that shares their address, a connection that has shown the code does not wait, a mistake counts
 * only the first time, and the newest arrival is next.
 */
export class Door {
  readonly #digest: Buffer;
  readonly #lines = new LRUCache<string, Line>({ max: MOST_ADDRESSES });
  readonly #trusted = new WeakSet<object>();

  constructor(classCode: string) {
    this.#digest = digestOf(classCode);
  }

  async judge(code: string, address: string, connection: object): Promise<Verdict> {
    const line = this.#lines.get(address) ?? { clearAt: 0, waiting: [], mistakes: new Set() };
    this.#lines.set(address, line);
    const digest = digestOf(code);
    const decide = () => this.#decide(digest, line, connection);
    if (line.mistakes.has(digest.toString("hex"))) return "wrong";
    if (this.#trusted.has(connection)) return decide();
    if (line.waiting.length >= MOST_WAITING) line.waiting[0]!.giveUp();

    return new Promise((resolve) => {
      const leave = (verdict: Verdict) => {
        clearTimeout(patience);
        line.waiting.splice(line.waiting.indexOf(visitor), 1);
        resolve(verdict);
      };
      const visitor = { judge: () => leave(decide()), giveUp: () => leave("unjudged") };
      const patience = setTimeout(visitor.giveUp, LONGEST_WAIT_MS);
      line.waiting.push(visitor);
      this.#advance(line);
    });
  }

  #advance(line: Line): void {
    clearTimeout(line.timer);
    while (line.waiting.length > 0) {
      const wait = line.clearAt - performance.now() - (FREE_GUESSES - 1) * TURN_MS;
      if (wait > 0) return void (line.timer = setTimeout(() => this.#advance(line), wait));
      line.waiting.at(-1)!.judge();
    }
  }

  #decide(digest: Buffer, line: Line, connection: object): Verdict {
    if (timingSafeEqual(digest, this.#digest)) {
      this.#trusted.add(connection);
      return "right";
    }
    // Behind a proxy, one connection carries many people's requests.
    this.#trusted.delete(connection);
    const mistake = digest.toString("hex");
    if (line.mistakes.has(mistake)) return "wrong";
    line.clearAt = Math.max(line.clearAt, performance.now()) + TURN_MS;
    line.mistakes.add(mistake);
    const [oldest] = line.mistakes;
    if (line.mistakes.size > MISTAKES_REMEMBERED) line.mistakes.delete(oldest!);
    return "wrong";
  }
}
