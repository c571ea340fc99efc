import { stringOf, type Fields } from "../../../trace/requests/lenient";
import { Pattern } from "./pattern";

const MAX_PADDING = 10_000;

/** For each format: what a value looks like, and one to use when the request gives none. */
const FORMATS = new Map<unknown, [RegExp, string]>([
  ["date", [/^\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d$/, "2027-01-01"]],
  [
    "date-time",
    [/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/, "2027-01-01T00:00:00Z"],
  ],
  ["time", [/^\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d)$/, "00:00:00Z"]],
  ["duration", [/^P[\dYMWDTHS]+$/, "PT1H"]],
  ["email", [/^[\w.+-]+@[\w-]+\.[\w.-]+$/, "someone@example.com"]],
  ["hostname", [/^[a-z\d.-]+$/i, "example.com"]],
  ["uri", [/^[a-z]+:\S+$/, "https://example.com/"]],
  ["url", [/^https?:\S+$/, "https://example.com/"]],
  ["uuid", [/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i, "00000000-0000-4000-8000-000000000000"]],
  ["ipv4", [/^\d{1,3}(?:\.\d{1,3}){3}$/, "192.0.2.1"]],
  ["ipv6", [/^[\da-f]{0,4}:[\da-f:]+$/i, "2001:db8::1"]],
]);

export function boundOf(value: unknown, otherwise: number): number {
  return typeof value === "number" && Number.isFinite(value) ? value : otherwise;
}

/** The first candidate that the schema allows, or else a text made to fit it. */
export function fitString(schema: Fields, candidates: string[]): string {
  const [shape, sample] = FORMATS.get(schema.format) ?? [];
  const pattern = schema.pattern ? new Pattern(stringOf(schema.pattern)) : undefined;
  const min = Math.min(boundOf(schema.minLength, 0), MAX_PADDING);
  const max = boundOf(schema.maxLength, Infinity);
  const forms = pattern
    ? candidates.flatMap((text) => [text, text.toUpperCase(), text.toLowerCase()])
    : candidates;
  for (const form of sample ? [...forms, sample] : forms) {
    const text = form.slice(0, max).toWellFormed();
    const padded = text + "x".repeat(Math.max(0, min && min - [...text].length));
    if (shape?.test(padded) !== false && pattern?.matches(padded) !== false) return padded;
  }
  return (pattern?.example(min) ?? sample ?? "").padEnd(min, "x");
}

/** The allowed number nearest to the one wanted. */
export function fitNumber(schema: Fields, wanted: number, whole: boolean): number {
  const above = boundOf(schema.exclusiveMinimum, -Infinity);
  const below = boundOf(schema.exclusiveMaximum, Infinity);
  const min = Math.max(boundOf(schema.minimum, -Infinity), above);
  const max = Math.min(boundOf(schema.maximum, Infinity), below);
  const near = Math.min(Math.max(wanted, min), max);
  const step = boundOf(schema.multipleOf, 0) || (whole ? 1 : 0);
  const candidates = step
    ? [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].map((offset) =>
        Number(((Math.round(near / step) + offset) * step).toPrecision(15)),
      )
    : [near, near + 1, near - 1, (min + max) / 2];
  const allowed = (n: number) =>
    n >= min && n <= max && n > above && n < below && (!whole || Number.isInteger(n));
  return (candidates.find(allowed) ?? near) + 0;
}
