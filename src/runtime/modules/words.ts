import tokenize from "js-tokens";

export interface Word {
  value: string;
  type: string;
  start: number;
  line: number;
  /** How many brackets are open around it. A bracket itself counts as outside. */
  depth: number;
}

/** The code's tokens, less space and comments. A search of the text would also hit strings. */
export function wordsOf(code: string): Word[] {
  const words: Word[] = [];
  let start = 0;
  let line = 1;
  let depth = 0;
  for (const { type, value } of tokenize(code)) {
    const isMark = type === "Punctuator";
    if ((isMark && ")]}".includes(value)) || type === "TemplateTail") depth--;
    const skipped = type === "WhiteSpace" || type === "LineTerminatorSequence";
    if (!skipped && !type.endsWith("Comment")) words.push({ type, value, start, line, depth });
    if ((isMark && "([{".includes(value)) || type === "TemplateHead") depth++;
    start += value.length;
    for (let i = value.indexOf("\n"); i >= 0; i = value.indexOf("\n", i + 1)) line++;
  }
  return words;
}

/** The index of the bracket that closes the one at `at`. */
export function closerOf(words: Word[], at: number): number {
  let closer = at + 1;
  while (closer < words.length && words[closer]!.depth > words[at]!.depth) closer++;
  return closer;
}
