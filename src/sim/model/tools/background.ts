import { stringOf } from "../../../trace/requests/lenient";
import { mentionsIn, type Kind, type Mention } from "../language/mentions";
import { topicOf, wordsOf } from "../language/words";
import { factFor, knownFacts } from "../reading/facts";
import { pairsIn } from "../reading/lines";
import type { Situation, Step } from "../reading/situation";
import { withoutTags } from "../reading/tags";
import type { Slot } from "../schema/fill";
import { isVague } from "./choose";
import { POINTS_BACK } from "./free-text";
import type { Role } from "./roles";

const MAX_READ = 20_000;
const RECENT = 4;
const MAX_OFFERED = 50;
const LIST =
  /\b(\w{1,40})"?(?::| are| \(|(?<=one of)|(?<=e)\.g\.,?) ?\[?((?:[\w "'-]{1,42},){1,50}[\w "'-]{1,42})/g;
const LIST_ITEM = /(?!(?:or|and)\b)\b[\w-]+(?: (?!or\b|and\b)\w+)?/g;

interface List {
  label: string;
  items: string[];
}

function keyOf(name: string): string[] {
  return wordsOf(name.slice(0, 100)).map(topicOf);
}

/** What lies behind a clause: earlier results, the rest of the request, and the history. */
export class Background {
  readonly ask: string;
  readonly material: string[];
  readonly answer: () => string | undefined;
  readonly #situation: Situation;
  /** Latest first. */
  readonly #results: string[];
  #fields?: Map<string, string>;
  #mentions?: Mention[];
  readonly #lists = new Map<string, List[]>();
  readonly #told = new Map<string, string | undefined>();

  constructor(
    situation: Situation,
    steps: Step[],
    answer: () => string | undefined = () => undefined,
  ) {
    this.#situation = situation;
    this.ask = situation.ask;
    this.material = situation.material;
    this.answer = answer;
    this.#results = steps
      .slice(-RECENT)
      .map(({ result }) => result.text)
      .reverse();
  }

  /** A named value in a result or a supplied text: "id" serves `user_id` too. */
  field({ name, inList }: Slot): string | undefined {
    if (!this.#fields) {
      this.#fields = new Map();
      const texts = [...this.#results, ...this.material.slice(0, RECENT), this.#situation.system];
      for (const [key, value] of texts.flatMap(pairsIn)) {
        const topics = keyOf(key).join(" ");
        const isValue =
          typeof value !== "object" &&
          !/^(?:\W*|<.*>|string|number)$/.test(String(value).slice(0, 40));
        if (isValue && !this.#fields.has(topics)) this.#fields.set(topics, String(value));
      }
    }
    if (this.#fields.size === 0 || inList !== undefined) return undefined;
    const key = keyOf(name === "to" ? "email" : name);
    return (
      this.#fields.get(key.join(" ")) ?? (key.at(-1) === "id" ? this.#fields.get("id") : undefined)
    );
  }

  /** Values that prose lists for a slot, as "Allowed metrics: revenue, churn" does for `metric`. */
  offered({ name, schema }: Slot, toolDescription: string): string[] {
    const word = wordsOf(name.slice(0, 100))[0] ?? "";
    const described = [stringOf(schema.description), toolDescription].flatMap((text) =>
      this.#listsIn(text),
    );
    const inSystem = this.#listsIn(this.#situation.system).filter(({ label }) =>
      label.includes(word),
    );
    return [...described, ...inSystem].flatMap(({ items }) => items).slice(0, MAX_OFFERED);
  }

  #listsIn(text: string): List[] {
    const lists =
      this.#lists.get(text) ??
      Array.from(text.slice(0, MAX_READ).matchAll(LIST), ([, label = "", items = ""]) => ({
        label: label.toLowerCase(),
        items: items.match(LIST_ITEM) ?? [],
      }));
    this.#lists.set(text, lists);
    return lists;
  }

  number(slot: Slot): string | undefined {
    const text = this.answer() ?? this.#fact(slot.name) ?? this.#results[0] ?? "";
    return /-?\d+(?:\.\d+)?(?=\D*$)/.exec(text.slice(0, 200))?.[0];
  }

  mention(slot: Slot, role: Role, kinds: Kind[]): string | undefined {
    const latest = this.#results[0]?.trim() ?? "";
    if (kinds[0] === "name" && /^\p{Lu}[\p{L} ,]{1,30}$/u.test(latest)) return latest;
    if (!this.#mentions) {
      const said = this.#situation.earlier.filter(({ role }) => role === "user").slice(-RECENT);
      const texts = [
        this.ask,
        ...this.#results,
        ...this.material.slice(0, RECENT),
        ...said.map(({ text }) => text).reverse(),
      ];
      this.#mentions = texts.flatMap((text) =>
        mentionsIn(text.slice(0, MAX_READ).replaceAll('"', " "), isVague).filter(
          ({ kind, start }) =>
            kind !== "name" ||
            /\b(?:in|to|at|for|from|of|about) $/.test(text.slice(Math.max(0, start - 7), start)),
        ),
      );
    }
    const asked = this.#mentions.find(({ kind }) => kind === kinds[0])?.text;
    const told = () => this.#fact(role === "place" ? "city" : role === "email" ? role : slot.name);
    return /\b(?:my|me|I)\b/.test(this.ask) ? (told() ?? asked) : (asked ?? told());
  }

  /** What is known of the user, for a clause such as "send my address to Jo". */
  personal(clause: string): string | undefined {
    const name = /\b(?:my|the user's) ([\w ]{1,40}?) (?:to|into)\b/i.exec(clause)?.[1];
    return name && this.#fact(name);
  }

  /** The text that "it" stands for: the last result, a supplied text, or the last answer. */
  carried(clause: string): string | undefined {
    const supplied = this.material[0] && withoutTags(this.material[0]);
    const previous = POINTS_BACK.test(clause) ? this.#situation.earlier.at(-1)?.text : undefined;
    return this.#results[0] ?? supplied ?? previous;
  }

  #fact(name: string): string | undefined {
    if (!this.#told.has(name) && this.#told.size < 20) {
      this.#told.set(name, factFor(name, knownFacts(this.#situation))?.value);
    }
    return this.#told.get(name);
  }
}
