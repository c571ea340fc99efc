import { isCommand, matchesOf, QUOTED } from "./sentences";
import { COUNT, isFiller, topicOf } from "./words";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";

/** Tried in this order at each word. */
const SHAPES = {
  quoted: QUOTED,
  url: `https?://[^\\s<>"']{0,500}[^\\s<>"'.,;:!?)]`,
  email: "[\\w.+-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){0,4}",
  date: `\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]{5,12}Z?)?|(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})\\b(?:,? \\d{4})?|(?:[Tt]oday|[Tt]omorrow|[Yy]esterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\\b`,
  time: "\\d{1,2}(?::\\d\\d)? ?[ap]m\\b|\\d{1,2}:\\d\\d(?::\\d\\d)?",
  path: "[\\w./~-]{0,200}[\\w-]\\.[a-z][a-z\\d]{1,5}\\b|(?<!\\w)\\.{0,2}/[\\w./-]{0,200}[\\w/]|\\.[a-z]{2,20}\\b|[a-z][\\w-]{0,60}/(?:[\\w./-]{0,200}[\\w/])?|README\\b",
  id: "#[a-z][\\w-]{0,60}|(?=[\\w-]{0,40}\\d)(?:[A-Za-z][\\w-]{0,60}\\w|\\d{1,20}(?:[a-f]\\w{0,20})?-[\\w-]{0,60}\\w|\\d{4}Q\\d)",
  number: `-?\\d{1,3}(?:,\\d{3}){1,5}(?:\\.\\d{1,15})?|-?\\d{1,20}(?:\\.\\d{1,15})?|(?!one)${COUNT}\\b`,
  word: "\\p{L}[\\p{L}_-]{0,60}(?:['’]\\p{L}{1,2}\\b)?",
};

/** A `name` is a run of capitalised words; a `phrase`, a run of other words that carry meaning. */
export type Kind = Exclude<keyof typeof SHAPES, "word"> | "name" | "phrase";

export interface Mention {
  kind: Kind;
  text: string;
  start: number;
  end: number;
}

const KINDS = Object.keys(SHAPES) as (keyof typeof SHAPES)[];
const TOKEN = new RegExp(
  Object.values(SHAPES)
    .map((shape) => `(${shape})`)
    .join("|"),
  "gu",
);
const MAX_MENTIONS = 200;

/** The things that a text names. Words on the `known` topics belong to the asking, and name none. */
export function mentionsIn(text: string, known: (topic: string) => boolean): Mention[] {
  const mentions: Mention[] = [];
  for (const match of matchesOf(TOKEN, text)) {
    const shape = KINDS[match.indexOf(match[0], 1) - 1]!;
    const [start, end] = [match.index, match.index + match[0].length];
    if (shape !== "word") {
      const inside = shape === "quoted" ? match[0].slice(1, -1) : match[0];
      mentions.push({ kind: shape, text: inside, start, end });
    } else {
      // "Luigi's" is a name where it owns nothing.
      const ownsNothing = /^\p{Lu}\p{L}{3,}'s(?: (?:for|on|at)\b|[.,?]|$)/u.test(
        text.slice(start, end + 5),
      );
      const word = ownsNothing ? match[0] : match[0].replace(/['’]\p{L}{1,2}$/u, "");
      const kind = kindOfWord(word, text.slice(Math.max(0, start - 2), start), known);
      if (kind) addWord(mentions, { kind, text: word, start, end }, text);
    }
    if (mentions.length >= MAX_MENTIONS) break;
  }
  return mentions;
}

function kindOfWord(word: string, before: string, known: (topic: string) => boolean) {
  const lower = word.toLowerCase();
  const opensSentence = /^$|[.!?:] $|\n$/.test(before);
  const capitalised = word[0] !== lower[0];
  if (capitalised && !opensSentence && word !== "I") return "name";
  if (isFiller(lower) || known(topicOf(lower)) || (opensSentence && isCommand(word))) return;
  return capitalised ? "name" : "phrase";
}

function addWord(mentions: Mention[], word: Mention, text: string): void {
  const last = mentions.at(-1);
  const gap = last?.kind === word.kind ? text.slice(last.end, word.start) : "";
  const isStateCode = gap === ", " && /^[A-Z]{2}$/.test(word.text);
  if (last && (gap === " " || isStateCode)) {
    last.text += gap + word.text;
    last.end = word.end;
  } else mentions.push(word);
}

/** The mentions that follow `first` in a list such as "Paris, Rome and Tokyo". */
export function listedAfter(first: Mention, mentions: Mention[], text: string): Mention[] {
  const listed: { mention: Mention; byComma: boolean }[] = [];
  let last = first;
  for (const mention of mentions.slice(mentions.indexOf(first) + 1)) {
    const gap = text.slice(last.end, mention.start);
    const joins = /^(?:, ?|,? (?:and|or|vs\.?|versus|&) (?:also )?(?:in |for |to |of )?#?)$/;
    if (mention.kind !== first.kind || !joins.test(gap)) break;
    listed.push({ mention, byComma: gap.trim() === "," });
    last = mention;
  }
  // In "Paris, France" and "Paris, France and Tokyo, Japan" a comma only narrows the place.
  const narrows =
    first.kind === "name" &&
    listed.at(-1)?.byComma &&
    (listed.length === 1 || listed.some(({ byComma }) => !byComma));
  return listed.filter(({ byComma }) => !(narrows && byComma)).map(({ mention }) => mention);
}
