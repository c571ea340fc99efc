import { fieldsOf, listOf, stringOf, type Fields } from "../../../trace/requests/lenient";
import { lookUp, merge, typesOf } from "./resolve";
import { boundOf, fitNumber, fitString } from "./scalars";

/** A place in a schema that wants a value. */
export interface Slot {
  name: string;
  schema: Fields;
  /** An optional slot is filled only on plain evidence. */
  needed: boolean;
  inList?: boolean;
}

/** Where values come from. Each method gives nothing when the conversation does not say. */
export interface Source {
  strings(slot: Slot): string[];
  number(slot: Slot): number | undefined;
  boolean(slot: Slot): boolean | undefined;
  option(slot: Slot, options: unknown[]): unknown;
  /** Runs `attempt` and then forgets what it used up. */
  rehearse<T>(attempt: () => T): T;
}

const MAX_DEPTH = 100;
const MAX_WORK = 50_000;
const MAX_FOUND_ITEMS = 20;
const MAX_REHEARSED = 12;

/** A value that fits the schema, and the names of the required slots that had to be made up. */
export function fill(schema: Fields, source: Source): { value: unknown; guessed: string[] } {
  const filler = new Filler(schema, source);
  const value = filler.value({ name: "", schema, needed: true }, 0);
  return { value: value === undefined ? {} : value, guessed: filler.guessed };
}

/** Its methods give `undefined` for a slot that is best left out, or that nothing can fill. */
class Filler {
  readonly guessed: string[] = [];
  readonly #root: Fields;
  readonly #source: Source;
  readonly #openRefs = new Set<string>();
  #found = 0;
  #work = 0;
  /** Makes made-up values differ within a list of unique items. */
  #variant = 0;

  constructor(root: Fields, source: Source) {
    this.#root = root;
    this.#source = source;
  }

  value(slot: Slot, depth: number): unknown {
    const { schema } = slot;
    if (depth > MAX_DEPTH || this.#work++ > MAX_WORK) return undefined;
    if (schema.$ref || schema.allOf) return this.#combined(slot, depth + 1);
    if (schema.anyOf || schema.oneOf) return this.#bestBranch(slot, depth + 1);
    const options = "const" in schema ? [schema.const] : listOf(schema.enum);
    const types = typesOf(schema);
    const type = types.find((type) => type !== "null");
    const nullable = options.length > 0 ? options.includes(null) : types.includes("null");
    const inner = nullable ? { ...slot, needed: false } : slot;
    const value =
      options.length > 0 ? this.#option(inner, options) : this.#typed(inner, type, depth);
    return value === undefined && nullable && slot.needed ? null : value;
  }

  #typed(slot: Slot, type: unknown, depth: number): unknown {
    const { schema } = slot;
    if (type === undefined) return undefined;
    if (type === "object") return this.#object(slot, depth + 1);
    if (type === "array") return this.#array(slot, depth + 1);
    if (type === "boolean") {
      return this.#settle(
        slot,
        this.#source.boolean(slot),
        this.#variant === 1 || schema.default === true,
      );
    }
    if (type === "number" || type === "integer") {
      const step = boundOf(schema.multipleOf, 1) * this.#variant;
      const usual = fitNumber(schema, boundOf(schema.default, 1), type === "integer") + step;
      const wanted = this.#settle(slot, this.#source.number(slot), usual);
      return wanted === undefined ? undefined : fitNumber(schema, wanted, type === "integer");
    }
    const found = this.#source.strings(slot);
    if (this.#settle(slot, found[0], "") === undefined) return undefined;
    const usual = [schema.default, listOf(schema.examples)[0]].filter((v) => typeof v === "string");
    const unknown = schema.pattern ? [] : [`${this.#variant || ""}unknown`];
    const text = fitString(schema, [...found, ...(this.#variant ? [] : usual), ...unknown]);
    this.#work += (text.length >> 6) + (schema.pattern ? 100 : 0);
    return text;
  }

  #option(slot: Slot, options: unknown[]): unknown {
    this.#work += options.length >> 2;
    const usual = options.includes(slot.schema.default) && !this.#variant;
    const guess = usual ? slot.schema.default : options[this.#variant % options.length];
    const option = this.#settle(slot, this.#source.option(slot, options), guess);
    return this.#canCopy(option, 0) ? option : undefined;
  }

  /** A constant counts as work too, and one nested too deeply could not be sent. */
  #canCopy(value: unknown, depth: number): boolean {
    if (typeof value === "string") this.#work += value.length >> 6;
    if (typeof value !== "object" || !value) return true;
    const inner = Object.values(value);
    this.#work += inner.length;
    return depth < MAX_DEPTH && inner.every((item) => this.#canCopy(item, depth + 1));
  }

  #settle<T>(slot: Slot, found: T | undefined, guess: T): T | undefined {
    if (found !== undefined) this.#found++;
    if (found !== undefined || !slot.needed) return found;
    this.guessed.push(slot.name);
    return guess;
  }

  /** A `$ref` met inside itself gives nothing, which sends the search down a branch that ends. */
  #combined(slot: Slot, depth: number): unknown {
    const { $ref, allOf, ...own } = slot.schema;
    const parts = [{ $ref }, ...listOf(allOf)].map(fieldsOf);
    const refs = parts.map((part) => stringOf(part.$ref)).filter(Boolean);
    if (refs.some((ref) => this.#openRefs.has(ref))) return undefined;
    let schema: Fields = own;
    for (const { $ref: ref, ...part } of parts) {
      schema = this.#merge(this.#merge(schema, part), lookUp(this.#root, stringOf(ref)));
    }
    for (const ref of refs) this.#openRefs.add(ref);
    const value = this.value({ ...slot, schema }, depth);
    for (const ref of refs) this.#openRefs.delete(ref);
    return value;
  }

  #merge(first: Fields, second: Fields): Fields {
    if (this.#work > MAX_WORK) return first;
    const merged = merge(first, second);
    const size = (value: unknown) => Object.keys(Object(value)).length;
    this.#work += (size(merged) + size(merged.properties) + size(merged.required)) >> 2;
    return merged;
  }

  /** Takes the branch for which the conversation holds the most, and the least is made up. */
  #bestBranch(slot: Slot, depth: number): unknown {
    const { anyOf, oneOf, ...own } = slot.schema;
    const branches = listOf(anyOf ?? oneOf).map(fieldsOf);
    const nullable = branches.some((branch) => branch.type === "null");
    const needed = slot.needed && !nullable;
    const slots = branches
      .filter((branch) => branch.type !== "null")
      .map((branch) => ({ ...slot, needed, schema: this.#merge(own, branch) }));
    // Rehearsing at every level would take exponential time, so deep branches go in order.
    if (slots.length > 1 && depth < 6) {
      const scores = new Map(slots.slice(0, MAX_REHEARSED).map((s) => [s, this.#score(s, depth)]));
      slots.sort((a, b) => (scores.get(b) ?? -MAX_WORK) - (scores.get(a) ?? -MAX_WORK));
    }
    for (const branch of slots) {
      const value = this.value(branch, depth);
      if (value !== undefined) return value;
    }
    return nullable && slot.needed ? null : undefined;
  }

  #score(slot: Slot, depth: number): number {
    const { value, found, guessed } = this.#rehearse(slot, depth);
    return found - guessed + (typeof value === "number" ? 0.5 : 0);
  }

  #rehearse(slot: Slot, depth: number) {
    const before = { found: this.#found, guessed: this.guessed.length };
    const value = this.#source.rehearse(() => this.value(slot, depth));
    const found = this.#found - before.found;
    this.#found = before.found;
    return { value, found, guessed: this.guessed.splice(before.guessed).length };
  }

  #object(slot: Slot, depth: number): unknown {
    const { schema } = slot;
    const required = new Set(listOf(schema.required).map(stringOf));
    const properties = new Map(Object.entries(fieldsOf(schema.properties)));
    const minSize = Math.min(boundOf(schema.minProperties, 0), MAX_FOUND_ITEMS);
    for (const name of properties.keys()) if (required.size < minSize) required.add(name);
    for (let n = 1; required.size < minSize; n++) required.add(`key${n}`);

    const found = this.#found;
    const guessed = this.guessed.length;
    const entries: [string, unknown][] = [];
    for (const name of new Set([...properties.keys(), ...required])) {
      const inner = properties.get(name) ?? schema.additionalProperties;
      const needed = required.has(name);
      const value = this.value({ name, schema: fieldsOf(inner), needed }, depth);
      if (value !== undefined) entries.push([name, value]);
      else if (needed && depth > 1) return undefined;
    }
    const isWorthIt = this.#found - found > this.guessed.length - guessed;
    if (slot.needed || isWorthIt) return Object.fromEntries(entries);
    this.guessed.length = guessed;
    return undefined;
  }

  #array(slot: Slot, depth: number): unknown {
    const { schema, name } = slot;
    const tuple = listOf(schema.prefixItems ?? schema.items);
    const min = boundOf(schema.minItems, slot.needed ? tuple.length : 0);
    const max = boundOf(schema.maxItems, tuple.length || Infinity);
    const items: unknown[] = [];
    const seen = new Set<string>();
    const variant = this.#variant;
    let firstGuessed = 0;
    while (items.length < Math.max(min, Math.min(max, MAX_FOUND_ITEMS)) && this.#work < MAX_WORK) {
      const inner = fieldsOf(tuple[items.length] ?? schema.items);
      const item = { name, schema: inner, needed: false, inList: slot.needed };
      // A later item that needs more making up than the first is no item at all.
      const guessed = this.guessed.length;
      const isWeaker = items.length > 0 && this.#rehearse(item, depth).guessed > firstGuessed;
      let value = isWeaker ? undefined : this.value(item, depth);
      if (items.length === 0) firstGuessed = this.guessed.length - guessed;
      const isNew = () => value !== undefined && !seen.has(JSON.stringify(value));
      if (!isNew()) {
        if (items.length >= min || !(slot.needed || items.length > 0)) break;
        for (let n = 0; n <= items.length && this.#work < MAX_WORK; n++) {
          if (schema.uniqueItems) this.#variant = items.length - n;
          value = this.value({ ...item, needed: true }, depth);
          if (!schema.uniqueItems || isNew()) break;
        }
        this.#variant = variant;
        if (value === undefined) return undefined;
      }
      seen.add(JSON.stringify(value));
      items.push(value);
    }
    return slot.needed || items.length > 0 ? items : undefined;
  }
}
