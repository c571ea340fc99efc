import MiniSearch from "minisearch";
import type { LessonEntry, SearchSection } from "../../course/course";

export interface Hit {
  slug: string;
  /** The heading's id; empty for the top of the lesson. */
  id: string;
  lesson: string;
  heading: string;
  /** Some text around the first match. Pieces at odd positions are the matching words. */
  excerpt: string[];
}

const MOST_HITS = 20;
const LEAD_IN = 50;
const EXCERPT_LENGTH = 170;

/** Scripts written without spaces are indexed by the character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`([${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+)`, "gu");

/** So that "resume" finds "Résumé". */
function fold(word: string): string {
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

function excerptOf(text: string, terms: string[]): string[] {
  const isMatch = (word: string) => terms.includes(fold(word));
  const first = [...text.matchAll(WORD)].find(([word]) => isMatch(word))?.index ?? 0;
  const space = text.indexOf(" ", first - LEAD_IN);
  const start = first <= LEAD_IN ? 0 : Math.min(space < 0 ? first : space + 1, first);
  const end = start + EXCERPT_LENGTH;
  const pieces = [start > 0 ? "…" : ""];
  for (const piece of text.slice(start, end).split(WORD)) {
    if (isMatch(piece)) pieces.push(piece, "");
    else pieces[pieces.length - 1] += piece;
  }
  if (end < text.length) pieces[pieces.length - 1] += "…";
  return pieces;
}

export function indexCourse(lessons: LessonEntry[], sections: SearchSection[]) {
  const tops = new Map(sections.filter(({ id }) => !id).map(({ slug, text }) => [slug, text]));
  const titles = new Map(lessons.map(({ slug, title }) => [slug, title]));
  const passages = [
    ...lessons.map(({ slug, title, summary }) => {
      const text = `${summary} ${tops.get(slug) ?? ""}`.trim();
      return { slug, id: "", title, heading: "", text };
    }),
    ...sections.filter(({ slug, id }) => id && titles.has(slug)),
  ];
  const index = new MiniSearch({
    idField: "position",
    fields: ["title", "heading", "text"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: fold,
    searchOptions: {
      boost: { title: 5, heading: 2.5 },
      combineWith: "AND",
      prefix: true,
      // A near miss is a slip in a long word, but another thing in a short one or a number.
      fuzzy: (term) => (/^\D{5,30}$/.test(term) ? 0.2 : false),
    },
  });
  index.addAll(passages.map((passage, position) => ({ ...passage, position })));

  return (query: string): Hit[] =>
    index
      .search(query)
      .slice(0, MOST_HITS)
      .map(({ id: position, terms }) => {
        const { slug, id, heading, text } = passages[position as number]!;
        return { slug, id, heading, lesson: titles.get(slug)!, excerpt: excerptOf(text, terms) };
      });
}
