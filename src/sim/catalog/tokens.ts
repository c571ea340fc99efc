const NOT_ASCII = /[\u0080-\uffff]/;

/** In quarters of a token. Real tokenizers spend more on scripts that are rarer in their data. */
function weightOf(codeUnit: number): number {
  if (codeUnit < 0x80) return 1;
  return codeUnit < 0x800 ? 2 : 4;
}

/** An estimate, not any vendor's count: a token for every four characters of English. */
export function estimateTokens(text: string): number {
  if (!NOT_ASCII.test(text)) return Math.ceil(text.length / 4);
  let quarters = 0;
  for (let i = 0; i < text.length; i++) quarters += weightOf(text.charCodeAt(i));
  return Math.ceil(quarters / 4);
}

/** The longest start of the text that is within the estimate and splits no character. */
export function firstTokens(text: string, tokens: number): string {
  let end = 0;
  for (let quarters = tokens * 4; end < text.length; end++) {
    quarters -= weightOf(text.charCodeAt(end));
    if (quarters < 0) break;
  }
  return text.slice(0, splitsCharacter(text, end) ? end - 1 : end);
}

export function splitsCharacter(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}
