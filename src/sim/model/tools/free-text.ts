import { sumsIn } from "../language/arithmetic";
import { maskQuotes, QUOTED, unquote, withoutLeadIn } from "../language/sentences";
import { isFiller, topicOf } from "../language/words";
import { DICTATION } from "./clauses";

/** Values that are a stretch of the user's words rather than one named thing. */

const PATH = "(?:the )?(?:file )?[\"'`]?[\\w./-]{1,200}[./]\\w{1,20}[\"'`]?";
const REPLACEMENT = new RegExp(
  `\\b(?:replace|change|rename|swap) (?:the (?:word|text|line|string) )?(.{1,500}?)(?: in ${PATH})? (?:with|to|by|for) (.{1,500}?)(?: in ${PATH})?[.!]?$`,
  "id",
);

/** The two halves of "replace A with B in FILE". */
export function replacementIn(clause: string): { old: string; new: string } | undefined {
  const [, ...halves] = REPLACEMENT.exec(maskQuotes(clause))?.indices ?? [];
  const [old, fresh] = halves.map((span) => clause.slice(...span!));
  if (old === undefined || fresh === undefined) return undefined;
  const bare = (text: string) => (/^["'`“]/.test(text) ? unquote(text) : text);
  return { old: bare(old), new: bare(fresh) };
}

const PUTS =
  /^(?:write|save|put|append|add|send|email|post|store|translate) (.{1,2000}?) (?:to|into|in|as) /i;
export const POINTS_BACK =
  /\b(?:(?<!\b(?:is|will) )it|them|(?<!\b(?:is|are) )there|that(?! \w{3})|its|their|him|(?:the|a) (?:\w{1,12} )?(?:results?|contents?|output|summary|answer))\b/i;

/** The words that a clause dictates, as in "saying hello" or "write hello to a.txt". */
export function dictatedIn(clause: string): string | undefined {
  const cue = DICTATION.exec(maskQuotes(clause));
  if (cue) {
    const words = clause
      .slice(cue.index + cue[0].length)
      .replace(/ (?:to|in|into) \S{1,80}[@.]\w\S{0,80}$/, "");
    return (
      (/^["'`“]/.test(words) ? unquote(words) : words.replace(/(?<=^[^.\n]*)\.$/, "")) || undefined
    );
  }
  return /^(?:remember|note)(?: that)? (.+)|: (.+)| that (\w{1,20} .+)/i
    .exec(withoutLeadIn(clause))
    ?.findLast(Boolean);
}

export function objectOf(clause: string): string | undefined {
  const object = PUTS.exec(withoutLeadIn(clause))?.[1];
  return object && !/^(?:the|an?|it|that|this|them)\b|^\S{0,200}\.[a-z]{2,5}$/.test(object)
    ? object
    : undefined;
}

/** The clause less the words that only ask: "search the web for cheap flights" gives the last two. */
export function gistOf(clause: string, known: (topic: string) => boolean): string {
  const text = unquote(withoutLeadIn(clause));
  if (/^(?:wh|how)/i.test(text)) return text.split("?")[0]!;
  const after =
    /^(?:\S{1,20} ){1,6}?(?:for|about|called|titled|named|to(?<=remind me to)) (.+)/i.exec(
      text,
    )?.[1];
  const words = (after ?? text).split(" ");
  const asks = (word: string) => isFiller(word.toLowerCase()) || known(topicOf(word.toLowerCase()));
  const start = after ? 0 : words.findIndex((word) => !asks(word) && word !== "first");
  if (start < 0) return "";
  return words
    .slice(start)
    .join(" ")
    .replace(new RegExp(` in (?:${PATH}/?|the (?:files|project|docs))$`), "");
}

export function periodIn(text: string): string | undefined {
  const period =
    /\b(?:\d{4}[- ]?[QH][1-4]|[QH][1-4](?:[- ]\d{4})?|\d{4}-(?:W?\d\d)(?:-\d\d)?|(?:last|this|next) (?:week|month|quarter|year)|(?:January|February|March|April|May|June|July|August|September|October|November|December)(?: \d{4})?|\d{4})\b/;
  return period.exec(text)?.[0];
}

export function expressionIn(clause: string): string | undefined {
  return sumsIn(clause)[0]?.expression;
}

const SHELL: [RegExp, string][] = [
  [/\b(?:run|execute) (?:all )?(?:the )?tests?\b/i, "npm test"],
  [/\blist\b|\b(?:what|which) files\b/i, "ls"],
  [/\b(?:read|show|open|print) (?:me )?(?:the file )?(\S{1,200}\.\w{1,6})/i, "cat $1"],
];
const FIRST_QUOTED = new RegExp(QUOTED);

/** The shell command that a clause quotes, dictates or describes. */
export function commandIn(clause: string): string | undefined {
  const quoted = FIRST_QUOTED.exec(clause)?.[0];
  if (quoted) return unquote(quoted);
  for (const [shape, command] of SHELL) {
    const match = shape.exec(clause);
    if (match) return match[0].replace(shape, command);
  }
  const dictated = /\b(?:run|execute):? (?:the command:? |this:? )?(.+)/i.exec(clause)?.[1];
  return dictated && unquote(dictated);
}
