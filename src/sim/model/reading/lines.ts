import { isFields, jsonOrText } from "../../../trace/requests/lenient";
import { sentencesOf } from "../language/sentences";
import { withoutTags } from "./tags";

const MAX_DEPTH = 12;

/** The value of a text that is one JSON object or array. */
export function jsonIn(text: string): object | undefined {
  const value = /^\s*(?:\{\s*"|\[\s*[{["\d])/.test(text) && jsonOrText(text);
  return value && typeof value === "object" ? value : undefined;
}

/** The sentences of any text, be it prose, tagged or JSON. */
export function linesOf(text: string): string[] {
  const plain = withoutTags(text);
  const pieces = jsonIn(plain) ? [plain] : plain.split("\n");
  return pieces.flatMap((piece) => {
    const json = jsonIn(piece);
    return json ? linesOfJson(json, "", 0) : linesOfProse(piece);
  });
}

const LABEL = /^(?:- )?((?:user|human|assistant|ai): |\[[\w#:.-]{1,40}\] )/i;

/** A line's speaker or evidence label holds for each of its sentences. */
function linesOfProse(line: string): string[] {
  const [opening = "", label = ""] = LABEL.exec(line) ?? [];
  return sentencesOf(line.slice(opening.length)).map((sentence) => label + sentence);
}

function linesOfJson(value: unknown, label: string, depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => linesOfJson(item, label, depth + 1));
  if (!isFields(value)) return sentencesOf(String(value)).map((sentence) => label + sentence);
  const isMessage = value.role === "user" || value.role === "assistant";
  if (isMessage) return linesOfJson(value.content ?? "", `${value.role}: `, depth + 1);
  if (label && typeof value.text === "string" && value.type) {
    return linesOfJson(value.text, label, depth + 1);
  }
  const id = typeof value.id === "string" ? `[${value.id.slice(0, 40)}] ` : "";
  return Object.entries(value).flatMap(([key, field]) =>
    linesOfJson(field, `${id}${key.slice(0, 60)}: `, depth + 1),
  );
}

/** Every named value in a text: the fields of JSON at any depth, or "name: value" pairs in prose. */
export function pairsIn(text: string): [string, unknown][] {
  const plain = withoutTags(text);
  const json = jsonIn(plain);
  if (!json) {
    const pairs = plain.matchAll(/\b([A-Za-z][\w-]{0,40})(?:": ?|: | ?= ?)"?([^\n,;")}]{1,200})/g);
    return Array.from(pairs, ([, name = "", value = ""]) => [name, value.replace(/\.$/, "")]);
  }
  const pairs: [string, unknown][] = Object.entries(json);
  for (const [, value] of pairs) {
    if (typeof value !== "object" || !value) continue;
    for (const pair of Object.entries(value)) pairs.push(pair);
  }
  return pairs;
}
