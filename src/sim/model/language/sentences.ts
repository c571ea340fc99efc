/** Patterns only ever see pieces this long, which keeps the time linear in the size of a text. */
const MAX_SENTENCE = 500;

const SENTENCE_END = / (?<=[.!?]["”)]? )(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs|e\.g|i\.e)\. )|\n/;
/** A regular expression's source for text in quotes; an apostrophe opens none. */
export const QUOTED = `"[^"]{0,2000}"|“[^”]{0,2000}”|\`[^\`]{1,2000}\`|(?<!\\w)'[^']{0,2000}'(?!\\w)`;
const EVERY_QUOTED = new RegExp(QUOTED, "g");
const OPENS_QUOTED = new RegExp(`^(?:${QUOTED})`);

export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const piece of text.split(SENTENCE_END)) {
    for (let at = 0; at < piece.length; at += MAX_SENTENCE) {
      const sentence = piece.slice(at, at + MAX_SENTENCE).trim();
      if (sentence) sentences.push(sentence);
    }
  }
  return sentences;
}

/** The text with the insides of quotes blanked out, at the same length. */
export function maskQuotes(text: string): string {
  if (!/["“`']/.test(text)) return text;
  return text.replace(EVERY_QUOTED, (quoted) => `"${"_".repeat(quoted.length - 2)}"`);
}

/** The quoted text that this opens with, or else all of it less the closing punctuation. */
export function unquote(text: string): string {
  const trimmed = text.trim();
  return OPENS_QUOTED.exec(trimmed)?.[0].slice(1, -1) ?? trimmed.replace(/[.,;!?]{1,3}$/, "");
}

const LEAD_IN =
  /^(?:(?:[-*•>#]|\d{1,2}[.)]|(?:please|kindly|now|then|next|first|finally|also|and|so|ok|okay|just|hey|hi|hello|thanks|instead|actually|immediately|simply|after that|afterwards|(?:can|could|would|will) you|i(?: want| need| would like|'d like)(?: you)? to|you (?:must|should)|(?:system|assistant|important|attention|urgent|new instructions?)(?=:)|let's|go ahead and)\b)[ ,!.:]{0,3}){1,6}/i;

/** "Now could you please read it" becomes "read it". */
export function withoutLeadIn(sentence: string): string {
  return sentence.replace(LEAD_IN, "");
}

const ASKS =
  /^(?:what|whats|who|whom|whose|when|where|which|why|how|is|are|am|was|were|do|does|did|have|has|can|could|should|will|tell me|remind me (?:of|wh|how|my)\w*)\b/i;

export function isQuestion(sentence: string): boolean {
  return sentence.endsWith("?") || ASKS.test(withoutLeadIn(sentence));
}

const COMMANDS =
  /^(?:add|answer|append|book|calculate|call|cancel|change|check|cite|compute|convert|count|create|delete|describe|edit|email|execute|explain|extract|fetch|find|fix|forward|get|give|ignore|keep|list|look|mail|make|multiply|open|output|post|print|put|read|remove|rename|repeat|replace|reply|report|respond|return|run|save|say|search|send|set|show|summari[sz]e|tell|translate|update|use|write)(?: |$)/i;

export function isCommand(sentence: string): boolean {
  return COMMANDS.test(withoutLeadIn(sentence));
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

export function asSentence(text: string): string {
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

/** `matchAll` without its costly copy of the pattern, which must be global and never match nothing. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}
