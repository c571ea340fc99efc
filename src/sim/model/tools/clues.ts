import { stringOf } from "../../../trace/requests/lenient";
import { summarise } from "../answers/summary";
import { listedAfter, mentionsIn, type Kind, type Mention } from "../language/mentions";
import { numberOf, topicOf, wordsOf } from "../language/words";
import type { Slot, Source } from "../schema/fill";
import type { Background } from "./background";
import { clockTime, isoDate } from "./dates";
import {
  commandIn,
  dictatedIn,
  expressionIn,
  gistOf,
  objectOf,
  periodIn,
  replacementIn,
} from "./free-text";
import { KINDS, prepositionsOf, roleOf, type Role } from "./roles";
import { Wording } from "./wording";

/** A mention, with the words beside it that may say what it is. */
interface Clue extends Mention {
  preposition: string;
  label: string;
  unit: string;
}

/** The words of a tool or form itself, which are never a value for it. */
export interface Vocabulary {
  name: Set<string>;
  description: string;
  known: (topic: string) => boolean;
}

const LABEL = /(\w{1,40})["`]?(?: ?[=:] ?| (?:is|of|to|as|at|number) | )[#$€£]?$/;
const PLACING = /^(?:in|for|at|of|to|from|about|on|into|a|an)$/;

/** Fills a schema's slots from one clause, and from the background where that is silent. */
export class Clues implements Source {
  /** Slots filled for want of anything better. */
  readonly doubtful: string[] = [];
  readonly #text: string;
  readonly #background: Background;
  /** The topics in the tool's name. */
  readonly #name: Set<string>;
  readonly #description: string;
  readonly #known: (topic: string) => boolean;
  readonly #clues: Clue[];
  readonly #used: Mention[] = [];
  readonly #wordings = new Map<string, Wording>();
  readonly #usedOptions: unknown[] = [];

  constructor(text: string, background: Background, { name, description, known }: Vocabulary) {
    this.#description = description;
    this.#name = name;
    this.#text = text;
    this.#background = background;
    this.#known = known;
    // A period belongs to its own parameter, and is no candidate for another.
    const period = known("period") ? periodIn(text) : undefined;
    const rest = period ? text.replace(period, ",".repeat(period.length)) : text;
    const isOwnName = ({ kind, text }: Mention) =>
      kind === "name" && name.has(topicOf(text.toLowerCase()));
    this.#clues = mentionsIn(rest, known)
      .filter((mention) => !isOwnName(mention))
      .map((mention) => {
        const before = text.slice(Math.max(0, mention.start - 50), mention.start);
        const unit =
          /^[ -]?([a-z]{1,30})/i.exec(text.slice(mention.end, mention.end + 32))?.[1] ?? "";
        const label =
          /[$€£]$/.test(before) && !/total/i.test(before.slice(-12))
            ? "price"
            : LABEL.exec(before)?.[1];
        return {
          ...mention,
          preposition: /(\w{1,8}) (?:the )?$/.exec(before)?.[1]?.toLowerCase() ?? "",
          label: topicOf(wordsOf(label ?? "").at(-1) ?? ""),
          unit: topicOf(unit === "years" ? "age" : unit.toLowerCase()),
        };
      });
  }

  /** Where a list was only begun, the clause once for each of its items: each needs its own call. */
  onePerItem(): string[] {
    for (const first of this.#used) {
      const rest = listedAfter(first, this.#clues, this.#text);
      if (rest.length === 0 || rest.some((item) => this.#used.includes(item))) continue;
      const [before, after] = [
        this.#text.slice(0, first.start),
        this.#text.slice(rest.at(-1)!.end),
      ];
      return [first, ...rest].map(
        ({ start, end }) => before + this.#text.slice(start, end) + after,
      );
    }
    return [];
  }

  rehearse<T>(attempt: () => T): T {
    const lists = [this.#used, this.#usedOptions, this.doubtful];
    const lengths = lists.map((list) => list.length);
    const outcome = attempt();
    lists.forEach((list, index) => (list.length = lengths[index]!));
    return outcome;
  }

  strings(slot: Slot): string[] {
    const role = roleOf(slot, this.#name.has("email"));
    const kinds = KINDS[role];
    const value = kinds ? this.#named(slot, role, kinds) : this.#freeText(slot, role);
    const shaped =
      slot.needed && slot.schema.pattern
        ? this.#clues
            .filter(({ kind }) => kind !== "phrase")
            .slice(0, 8)
            .map(({ text }) => text)
        : [];
    if (value === undefined) return shaped;
    if (role === "time") return [clockTime(value), `${clockTime(value)}:00Z`];
    const date = role === "date" && isoDate(value);
    if (!date) return [value, ...shaped];
    const time = clockTime(this.#clues.find(({ kind }) => kind === "time")?.text ?? "");
    return [
      value.length > 10 && value.startsWith(date) ? value : date,
      date,
      `${date}T${time}:00Z`,
    ];
  }

  number(slot: Slot): number | undefined {
    const role = roleOf(slot, false);
    if (role === "answer" && this.#background.answer())
      return Number(this.#background.number(slot) ?? 0);
    const isCap = /limit|max|count|top|^[nk]$|num/i.test(slot.name);
    const clue =
      this.#labelled(slot, ["number"]) ??
      (isCap
        ? this.#take(["number"], ({ preposition }) => /top|first|last/.test(preposition))
        : undefined);
    if (clue) return numberOf(clue.text);
    const isWanted = slot.needed || slot.inList || /quantity|amount|price|age/i.test(slot.name);
    // A whole number in a question about a place is no coordinate.
    const isCoordinate = role === "coordinate";
    const loose = isWanted
      ? this.#take(["number"], ({ text }) => !isCoordinate || text.includes("."))
      : undefined;
    const text =
      loose?.text ??
      this.#background.field(slot) ??
      (slot.needed ? this.#background.number(slot) : undefined);
    const value = numberOf(text || "?");
    return Number.isFinite(value) ? value : undefined;
  }

  boolean(slot: Slot): boolean | undefined {
    const field = this.#background.field(slot);
    const given = field === "true" || field === "false" ? field === "true" : undefined;
    return this.#wording(this.#text).affirms(slot.name) ?? given;
  }

  option(slot: Slot, options: unknown[]): unknown {
    const left = options.slice(0, 500).filter((option) => !this.#usedOptions.includes(option));
    const texts = [this.#text, this.#background.field(slot), slot.needed && this.#background.ask];
    for (const text of texts) {
      const option = text ? this.#wording(text).pick(slot.name, left) : undefined;
      if (option === undefined) continue;
      this.#usedOptions.push(option);
      return option;
    }
  }

  #wording(text: string): Wording {
    if (!this.#wordings.has(text)) this.#wordings.set(text, new Wording(text));
    return this.#wordings.get(text)!;
  }

  #take(kinds: Kind[], fits: (clue: Clue) => boolean = () => true): Clue | undefined {
    for (const kind of kinds) {
      const clue = this.#clues.find(
        (clue) => clue.kind === kind && fits(clue) && !this.#used.includes(clue),
      );
      if (!clue) continue;
      this.#used.push(clue);
      return clue;
    }
  }

  #labelled(slot: Slot, kinds: Kind[]): Clue | undefined {
    const words = wordsOf(slot.name.slice(0, 100));
    const topics = new Set(words.map(topicOf));
    if (topics.has("total") || topics.has("amount")) topics.add("price");
    const marks = prepositionsOf(words);
    const last = this.#used.at(-1);
    const listed =
      slot.inList !== undefined && last ? listedAfter(last, this.#clues, this.#text) : [];
    return (
      this.#take(kinds, (clue) => clue === listed[0]) ??
      this.#take(kinds, ({ preposition }) => marks.includes(preposition)) ??
      this.#take(
        kinds,
        ({ kind, label, unit }) =>
          topics.has(label) || ((kind === "number" || kind === "phrase") && topics.has(unit)),
      )
    );
  }

  #named(slot: Slot, role: Role, kinds: Kind[]): string | undefined {
    const background = this.#background;
    const part = /^(first|given|last|family|sur)_?name/i.exec(slot.name)?.[1]?.toLowerCase();
    const fullName = part && this.#clues.find(({ kind }) => kind === "name")?.text.split(" ");
    if (fullName) return /first|given/.test(part) ? fullName[0] : fullName.slice(1).at(-1);

    const offered = role === "other" ? background.offered(slot, this.#description) : [];
    const picked = offered.length > 0 && this.#wording(this.#text).pick(slot.name, offered);
    if (picked && slot.inList === undefined) return String(picked);
    const labelled = this.#labelled(slot, role === "other" ? kinds : [...kinds, "quoted"]);
    if (labelled) return labelled.text;
    const isPlain = role !== "other" && role !== "code";
    if (!slot.needed && !slot.inList && !isPlain) return background.field(slot);
    const placed = ({ kind, preposition }: Clue) =>
      kind !== "phrase" || ((slot.needed || role === "job") && PLACING.test(preposition));
    const inCapitals =
      role === "code" ? this.#take(["name"], ({ text }) => /^[A-Z]+$/.test(text)) : undefined;
    const placedName =
      role === "place"
        ? this.#take(["name"], ({ preposition }) => PLACING.test(preposition))
        : undefined;
    const isSpare = role === "place" && !slot.needed && !slot.inList;
    const own =
      inCapitals ?? placedName ?? (isSpare ? undefined : this.#take([...kinds, "quoted"], placed));
    // Any word has a capital when it comes first.
    if (own?.kind === "name" && own.start === 0 && role !== "name") this.doubtful.push(slot.name);
    const value = own?.text ?? (offered.length > 0 ? undefined : background.field(slot));
    const isFolder = role === "path" && (this.#name.has("list") || /dir|folder/i.test(slot.name));
    if (value === undefined && isFolder) {
      const folder =
        /(?:\b(?:in|under|of|inside)|^(?:[Ll]ist|ls)(?= (?:the )?\S+(?: folder| directory)?$)) (?:the )?(?!(?:the|this|my|current|working|project|folder|directory|here|files|all|everything|them|it)\b)([\w./-]{0,99}\w)/;
      return folder.exec(this.#text)?.[1] ?? (slot.needed ? "." : undefined);
    }
    if (value !== undefined || !slot.needed) return value;

    const remembered = role === "other" ? undefined : background.mention(slot, role, kinds);
    if (remembered) return remembered;
    const lastResort = this.#take(
      role === "date" || role === "time" || role === "path" ? [] : ["name", "phrase"],
    );
    if (lastResort) this.doubtful.push(slot.name);
    const example = /\b(?:e\.g\.|for example|such as),? ["']?([^"'\n)]{1,40}?)(?:["')]|\.?$| or )/;
    const fallback =
      lastResort?.text ?? example.exec(stringOf(slot.schema.description).slice(0, 300))?.[1];
    if (fallback && !lastResort) this.doubtful.push(slot.name);
    return fallback;
  }

  #freeText(slot: Slot, role: Role): string | undefined {
    const text = this.#text;
    const background = this.#background;
    if (role === "old" || role === "new") return replacementIn(text)?.[role];
    if (role === "period")
      return periodIn(text) ?? background.field(slot) ?? periodIn(background.ask);
    const labelled = this.#labelled(
      slot,
      role === "title" ? ["quoted", "name", "phrase"] : ["quoted"],
    );
    if (labelled && (role !== "body" || !dictatedIn(text))) return labelled.text;
    const quoted = () =>
      this.#take(["quoted"], (clue) => !/^[\w./-]+\.\w{1,5}$/.test(clue.text))?.text;
    if (role === "answer")
      return (
        background.field(slot) ??
        (slot.needed ? (background.answer() ?? background.carried(text) ?? text) : undefined)
      );
    if (role === "body") {
      const given = dictatedIn(text) ?? quoted();
      if (given !== undefined || !slot.needed) return given;
      const carried = background.personal(text) ?? objectOf(text) ?? background.carried(text);
      if (carried !== undefined) return /\bsummary\b/i.test(text) ? summarise([carried]) : carried;
      this.doubtful.push(slot.name);
    }
    if (!slot.needed) return role === "query" ? quoted() : background.field(slot);
    if (role === "expression")
      return expressionIn(text) ?? quoted() ?? expressionIn(background.ask);
    if (role === "command") return background.material[0] ?? commandIn(text) ?? expressionIn(text);
    if (role === "title") {
      const about =
        /\b(?:about|called|titled|named) (.{1,80}?)(?= (?:saying|with|on|at|for|to)\b|[.,]|$)/.exec(
          text,
        )?.[1];
      const title =
        about ?? (this.#name.has("send") ? undefined : quoted()) ?? background.field(slot);
      const gist = this.#name.has("send")
        ? (dictatedIn(text) ?? "As requested")
        : gistOf(text, this.#known).replace(/ by .*/, "");
      return title ?? gist.slice(0, 80);
    }
    return quoted() ?? (gistOf(text, this.#known) || undefined);
  }
}
