import { withoutLeadIn } from "../language/sentences";
import { COUNT, numberOf } from "../language/words";

const MAX_WORDS = 20_000;
const WORDS_IN = new Map(
  Object.entries({ word: 1, sentence: 12, line: 12, paragraph: 60, page: 400 }),
);
const RANGE =
  /\b(?:count|numbers|integers)(?: up| down)?(?: from (-?\d{1,9}))?(?: up| down)? (?:to|through) (-?\d[\d,]{0,8}|[a-z]+)/i;
const LENGTH = new RegExp(`\\b(${COUNT})[ -](word|sentence|line|paragraph|page)`, "i");
const LIST = new RegExp(`^(?:list|name|give me|suggest|write) (${COUNT}) ([^.?!]{1,80})`, "i");
const PROSE =
  /^(?:write|tell|give|compose|draft|generate|create|make|explain|describe)\b.{0,80}?\b(?:story|essay|poem|haiku|article|report|letter|speech|long|at length|in detail|detailed|everything|paragraphs?|words|sentences|lines|pages?)\b/i;

// Some letters take several bytes, so that a careless reader of a stream shows itself.
const OPENINGS = [
  "At first",
  "Later",
  "In the café",
  "By morning",
  "Even so",
  "Meanwhile",
  "In the end",
];
const EVENTS = [
  "a traveller asked about",
  "the naïve apprentice studied",
  "two friends argued over",
  "an old map hinted at",
  "nobody could forget",
];
const ENDINGS = ["and took careful notes", "while the rain kept on", "— and then began again"];

/** Text of the length asked for, which says that it is filler. */
export function longOutput(sentence: string): string | undefined {
  const ask = withoutLeadIn(sentence);
  const range = RANGE.exec(ask);
  const [from, to] = [Number(range?.[1] ?? 1), numberOf(range?.[2] ?? "?")];
  if (!Number.isNaN(to)) {
    const length = Math.min(Math.abs(to - from) + 1, MAX_WORDS);
    const numbers = Array.from({ length }, (_, index) => from + index * Math.sign(to - from));
    return numbers.join(/\bline/i.test(ask) ? "\n" : ", ");
  }
  const length = LENGTH.exec(ask);
  const list = !length && LIST.exec(ask);
  if (list) {
    const items = Array.from(
      { length: Math.min(numberOf(list[1]!), MAX_WORDS / 10) },
      (_, index) => `${index + 1}. ${filler(index, list[2]!)}`,
    );
    return ["I am a practice model, so this list is filler.", ...items].join("\n");
  }
  if (!PROSE.test(ask)) return undefined;
  const topic =
    /\b(?:about|on|of|explain|describe) ([^.?!,]{1,60}?)(?= in | at length|[.?!,]|$)/i.exec(
      ask,
    )?.[1] ?? "the subject";
  const usual = /\b(?:long|length|detail|everything|essay)/i.test(ask)
    ? 600
    : /\b(?:short|poem|haiku)/i.test(ask)
      ? 40
      : 150;
  const wanted = length ? numberOf(length[1]!) * WORDS_IN.get(length[2]!.toLowerCase())! : usual;
  let text = "I am a practice model, so this text is filler.";
  for (let index = 1, words = 10; words < Math.min(wanted, MAX_WORDS); index++) {
    const next = filler(index - 1, topic);
    text += (index % 5 === 0 ? "\n\n" : " ") + next;
    words += next.split(" ").length;
  }
  return text;
}

function filler(index: number, topic: string): string {
  const pick = (choices: string[]) => choices[index % choices.length];
  return `${pick(OPENINGS)}, ${pick(EVENTS)} ${topic} ${pick(ENDINGS)}.`;
}
