import { countShared, indexOfPhrase, topicOf, topicsOf, wordsOf } from "../language/words";
import { prepositionsOf } from "./roles";

const MAX_READ = 4000;

/** Reads closed choices from a text: one of some options, or yes and no. */
export class Wording {
  readonly #text: string;
  readonly #words: string[];
  readonly #spaced: string;
  readonly #topics: Set<string>;

  constructor(text: string) {
    this.#text = text.slice(0, MAX_READ);
    this.#words = wordsOf(this.#text.replaceAll("n't", " not"));
    this.#spaced = ` ${this.#words.join(" ")} `;
    this.#topics = topicsOf(this.#text);
  }

  /** Whether the text turns a flag on or off; nothing where it does not speak of it. */
  affirms(flag: string): boolean | undefined {
    const words = this.#words;
    const asked = topicsOf(flag.slice(0, 100));
    const at = words.findIndex(
      (word) =>
        asked.has(topicOf(word)) || (word.endsWith("ly") && asked.has(topicOf(word.slice(0, -2)))),
    );
    if (at < 0) return undefined;
    const before = words.slice(Math.max(0, at - 3), at).join(" ");
    const after = words.slice(at + 1, at + 4).join(" ");
    return (
      !/\b(?:no|not|non|without|disable|never|off)\b/.test(before) &&
      !/^(?:(?:to|is) )?(?:false|off|no)\b/.test(after)
    );
  }

  /** The option that the text names most fully; of equals, the one it names first. */
  pick(slotName: string, options: unknown[]): unknown {
    const marks = prepositionsOf(wordsOf(slotName.slice(0, 100)));
    let best: unknown;
    let bestScore = 0;
    for (const option of options) {
      const score =
        typeof option === "object" ? 0 : this.#score(String(option).slice(0, 100), marks);
      if (score > bestScore) [best, bestScore] = [option, score];
    }
    return best;
  }

  #score(option: string, marks: string[]): number {
    const phrase = wordsOf(option).join(" ");
    const topics = topicsOf(option);
    // A sign, or a filler word such as "on", counts only as it is written.
    if (topics.size === 0) return indexOfPhrase(this.#text, option) < 0 ? 0 : 1;
    const share = countShared(topics, this.#topics) / topics.size;
    if (share < 0.5) return 0;
    const at = this.#spaced.indexOf(` ${phrase} `);
    const isMarked = marks.some((mark) => this.#spaced.includes(` ${mark} ${phrase} `));
    return share + (at < 0 ? 0 : 1 + topics.size / 10 - at / 1e5) + (isMarked ? 2 : 0);
  }
}
