import { isMap, isNode, isScalar, LineCounter, parseDocument, type Scalar } from "yaml";
import { Slip, suggest, type Place, type Problem } from "./problem";
import type { Source } from "./source";

export interface Field {
  place: Place;
  value: unknown;
  /** A single value as it is written, so that `1.10` and `true` can be titles. */
  text?: string;
  /** Where a value inside this one stands. */
  locate(path: PropertyKey[]): Place;
}

const SENTENCE_KEYS = ["title", "summary"];

/** Reads `key: value` lines, allowing only the given keys. */
export function readFields<Key extends string>(
  source: Source,
  keys: readonly Key[],
  problems: Problem[],
): Partial<Record<Key, Field>> {
  const lineCounter = new LineCounter();
  // Text copied from a web page brings no-break spaces, which YAML takes for letters.
  const text = source.text.replace(/^[\u00a0 ]*(?:[\w.-]+[\u00a0 ]*:[\u00a0 ]*)?/gm, (start) =>
    start.replaceAll("\u00a0", " "),
  );
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lastLine = source.text.trimEnd().split("\n").length;
  const placeAt = (offset = 0) =>
    source.locate(Math.min(lineCounter.linePos(offset).line, lastLine));
  const badYaml = (offset: number | undefined, cause: string) =>
    new Slip(
      placeAt(offset),
      `This is not valid YAML: ${cause}. Write one "key: value" a line, with quotes around a value that holds a colon or starts with punctuation.`,
    );

  const [error] = document.errors;
  if (error) throw badYaml(error.pos[0], error.message);
  if (!document.contents) return {};
  if (!isMap(document.contents)) {
    throw badYaml(document.contents.range[0], "it has no key with a colon and a space after it");
  }

  const fields: Partial<Record<Key, Field>> = {};
  for (const { key, value } of document.contents.items) {
    const name = String(key) as Key;
    const place = placeAt(key?.range[0]);
    if (!keys.includes(name)) {
      problems.push({ ...place, message: `Unknown key "${name}". ${suggest(name, keys)}` });
      continue;
    }
    if (SENTENCE_KEYS.includes(name) && isCutAtHash(value)) {
      const message = `YAML drops what follows " #" in this ${name}. Put the whole value in quotes.`;
      problems.push({ ...place, message });
    }
    try {
      const data: unknown = isNode(value) ? value.toJS(document) : null;
      const locate = (path: PropertyKey[]) => {
        const inner = document.getIn([name, ...path], true);
        return isNode(inner) && path.length > 0 ? placeAt(inner.range?.[0]) : place;
      };
      fields[name] = {
        place,
        locate,
        value: data,
        text: isScalar(value) ? textOf(value) : undefined,
      };
    } catch (cause) {
      throw badYaml(key?.range[0], (cause as Error).message);
    }
  }
  return fields;
}

/** As in `Using #lib`. A comment that is meant has a space after its sign. */
function isCutAtHash(value: unknown): boolean {
  return isScalar(value) && value.type === "PLAIN" && /^\S/.test(value.comment ?? "");
}

function textOf(scalar: Scalar): string {
  return scalar.value === null ? "" : String(scalar.source).trim().normalize();
}

/** The text of a field; nothing where it is absent or empty. */
export function textField(field: Field | undefined, problems: Problem[]): string | undefined {
  if (field && field.text === undefined) {
    problems.push({ ...field.place, message: "This value must be text. Put it in quotes." });
  }
  return field?.text || undefined;
}
