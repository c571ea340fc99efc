import { isFields } from "../../../trace/requests/lenient";

/** Checks of a request's form. They say what is wrong as data, which each vendor words its own way. */

export type JsonType = "string" | "number" | "integer" | "boolean" | "array" | "object";

type Flaw =
  | { kind: "missing" | "extra" | "empty" | "deep" }
  | { kind: "type"; expected: JsonType[] }
  | { kind: "choice"; choices: readonly string[] }
  | { kind: "tag"; key: string; choices: string[] }
  | { kind: "range"; min: number; max: number; isInteger: boolean }
  | { kind: "pattern"; pattern: RegExp }
  | { kind: "unsimulated"; what: string };

/** A step into an object, into a list, or into one variant of a union. */
export type Step = string | number | { variant: string };
export type Problem = Flaw & { path: Step[]; value: unknown };
export type Shape = (value: unknown) => Problem | undefined;
type Shapes = Record<string, Shape>;

/** How deep a schema or a tool's input may nest. */
export const MAX_DEPTH = 100;

const problem = (value: unknown, flaw: Flaw, ...path: Step[]): Problem => ({
  ...flaw,
  value,
  path,
});
const wrongType = (value: unknown, ...expected: JsonType[]) =>
  problem(value, { kind: "type", expected });

function under(step: Step, found: Problem): Problem {
  found.path.unshift(step);
  return found;
}

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === MAX_DEPTH) return true;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    if (isTooDeep(inner, depth + 1)) return true;
  }
  return false;
}

export const anything: Shape = (value) =>
  isTooDeep(value, 0) ? problem(value, { kind: "deep" }) : undefined;

export const anyObject: Shape = (value) =>
  isFields(value) ? anything(value) : wrongType(value, "object");

export const string: Shape = (value) =>
  typeof value === "string" ? undefined : wrongType(value, "string");

export const boolean: Shape = (value) =>
  typeof value === "boolean" ? undefined : wrongType(value, "boolean");

export const extra: Shape = (value) => problem(value, { kind: "extra" });

export function unsimulated(what: string): Shape {
  return (value) => problem(value, { kind: "unsimulated", what });
}

export function number(min: number, max: number, isInteger = false): Shape {
  return (value) => {
    if (typeof value !== "number" || (isInteger && !Number.isInteger(value))) {
      return wrongType(value, isInteger ? "integer" : "number");
    }
    if (value < min || value > max) return problem(value, { kind: "range", min, max, isInteger });
  };
}

export function integer(min = -Infinity, max = Infinity): Shape {
  return number(min, max, true);
}

export function matching(pattern: RegExp): Shape {
  return (value) =>
    string(value) ??
    (pattern.test(value as string) ? undefined : problem(value, { kind: "pattern", pattern }));
}

export function oneOf(...choices: string[]): Shape {
  return (value) =>
    choices.includes(value as string) ? undefined : problem(value, { kind: "choice", choices });
}

export function list(item: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return wrongType(value, "array");
    for (let i = 0; i < value.length; i++) {
      const found = item(value[i]);
      if (found) return under(i, found);
    }
  };
}

export function nonEmptyList(item: Shape): Shape {
  const items = list(item);
  return (value) =>
    items(value) ?? ((value as unknown[]).length ? undefined : problem(value, { kind: "empty" }));
}

export function stringOr(other: Shape, text = string): Shape {
  return (value) => {
    if (typeof value === "string") return text(value);
    const found = other(value);
    if (found?.kind === "type" && found.path.length === 0) found.expected.unshift("string");
    return found;
  };
}

/** An optional field may be null. `others` judges the fields that are not named. */
export function object(required: Shapes, optional: Shapes = {}, others = extra): Shape {
  const needed = Object.entries(required);
  const named = new Map<string, Shape | null>(Object.entries(optional));
  for (const [key] of needed) named.set(key, null);
  return (value) => {
    if (!isFields(value)) return wrongType(value, "object");
    for (const [key, shape] of needed) {
      const field = value[key];
      const found = field === undefined ? problem(field, { kind: "missing" }) : shape(field);
      if (found) return under(key, found);
    }
    for (const key in value) {
      const shape = named.get(key);
      if (shape === null || (shape && value[key] === null)) continue;
      const found = (shape ?? others)(value[key]);
      if (found) return under(key, found);
    }
  };
}

/**
 * A union told apart by one key. `untagged` names the variant that may leave the key out, and
 * `unsimulatedTags` matches the variants that only the real API has.
 */
export function union(
  key: string,
  variants: Shapes,
  { untagged, unsimulatedTags }: { untagged?: string; unsimulatedTags?: RegExp } = {},
): Shape {
  const shapes = new Map(Object.entries(variants));
  return (value) => {
    if (!isFields(value)) return wrongType(value, "object");
    const tag = value[key] ?? untagged;
    const shape = shapes.get(tag as string);
    if (shape) {
      const found = shape(value);
      return found && under({ variant: tag as string }, found);
    }
    if (tag === undefined) return problem(tag, { kind: "missing" }, key);
    if (typeof tag !== "string") return under(key, wrongType(tag, "string"));
    if (unsimulatedTags?.test(tag)) return unsimulated(`'${tag}'`)(value);
    return problem(tag, { kind: "tag", key, choices: [...shapes.keys()] });
  };
}
