import { isCommand, maskQuotes, withoutLeadIn } from "../language/sentences";

export interface Clause {
  text: string;
  /** The text with quotes and dictated words blanked out, as they must not choose a tool. */
  masked: string;
  /** Whether the user put it after the clause before it, as with "then". */
  follows: boolean;
}

const MAX_CLAUSES = 40;

/** Words that announce text which is to be passed on as it stands. */
export const DICTATION =
  /\b(?:saying|that says|to say|containing|(?:tell|telling) (?:him|her|them)(?: that)?|(?:with|and) (?:the |this |a )?(?:following )?(?:contents?|text|body|message)|(?:contents?|text|body|message)(?=:))(?::\s|:| )/i;
const DICTATED = new RegExp(
  `(${DICTATION.source})(?!")((?<=\\n)[^]*|.*?(?=,? (?:and )?then |,? and (?:run|read|list) | (?:to|in|into) \\S{1,80}[@.]\\w|(?<=[.!?]) [A-Z]|$))`,
  "gim",
);
const BREAK = /((?<=[.!?;]) |\n|,? (?:and )?(?=then |after that)|,? and |, | as well as )/;

/** Parts a request into the things it asks for. A part that `standsAlone` needs no verb of its own. */
export function clausesOf(ask: string, standsAlone: (masked: string) => boolean): Clause[] {
  const masked = maskQuotes(ask).replace(
    DICTATED,
    (_, cue, words) => cue + words.replace(/[^](?!$)|[^.!?]/g, "_"),
  );
  const parts = masked.split(BREAK, 10 * MAX_CLAUSES);
  const clauses: Clause[] = [];
  for (let index = 0, at = 0; index < parts.length; index += 2) {
    const gap = parts[index - 1] ?? "\n";
    const part = parts[index]!;
    const text = ask.slice(at, at + part.length);
    at += part.length + (parts[index + 1]?.length ?? 0);
    const last = clauses.at(-1);
    const follows =
      /^(?:then|after|next|finally|\d+[.)])/i.test(part) || /^\d+\.$/.test(last?.text ?? "");
    const opens =
      follows ||
      !/,|and|as/.test(gap) ||
      isCommand(part) ||
      /^(?:wh|how)/i.test(withoutLeadIn(part));
    if (last && !opens && !(standsAlone(part) && standsAlone(last.masked))) {
      last.text += gap + text;
      last.masked += gap + part;
    } else if (clauses.length >= MAX_CLAUSES) break;
    else if (part.trim()) clauses.push({ text, masked: part, follows });
  }
  return clauses;
}
