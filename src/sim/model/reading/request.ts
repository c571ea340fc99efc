import { isCommand } from "../language/sentences";
import { jsonIn } from "./lines";
import { splitBlocks, withoutTags } from "./tags";

export const MAX_ASK = 4000;

const OWN_WORDS_TAG = /^(?:question|task|request|instructions?|query|ask|user(?:_\w+)?|[abip])$/i;
const INTRODUCES_TEXT =
  /^[^\n]{0,300}?\b(?:summar\w{1,6}|tl;dr|extract|classify|following (?:text|\w+(?=:\s*\n))|(?<!with )(?:this|the|an?) (?:text|document|article|page|passage|transcript|conversation|review|email(?=:)))\b[^\n]{0,200}?(?::\s|\n)/i;
const LABELLED_QUESTION = /^(?:question|task|request|q): ?(.*)$/im;

/** Whether the text hands over a summary, as after compaction, rather than asking for one. */
export function isSummary(text: string): boolean {
  const opening = text.slice(0, 80);
  return (
    /^[^.?]*\b(?:summary\b[\w ]*[:\]>\n]|(?:earlier|previously|so far)[\w ]*:)/i.test(opening) &&
    !/\b(?:write|give|make|provide|create|produce|need|want|summari[sz]e)\b/i.test(
      opening.split(/[:\n]/)[0]!,
    )
  );
}

/** Parts a request into the user's own words and the material that came with them. */
export function splitRequest(text: string, isData: (tag: string) => boolean) {
  const quotesTag =
    /["'`]<\w/.test(text) && /\b(?:replace|write|change)\b/i.test(text.slice(0, 80));
  const wanted = (tag: string) => isData(tag) || !(quotesTag || OWN_WORDS_TAG.test(tag));
  const { blocks: material, rest } = splitBlocks(text, wanted);
  const fenced = rest.split(/```[\w-]{0,20}\n?|"""/);
  let ask = fenced.filter((_, index) => index % 2 === 0).join("\n");
  for (let index = 1; index < fenced.length; index += 2) material.push(fenced[index]!);
  ask = (quotesTag || !ask.includes("</") ? ask : withoutTags(ask)).trim();

  const pasted = material.length > 0 && ask.length <= MAX_ASK ? undefined : splitPasted(ask);
  if (pasted) material.push(pasted.text);
  return { ask: (pasted?.ask ?? ask).slice(0, MAX_ASK).replaceAll("’", "'").trim(), material };
}

/** Finds the user's own words around a text that nothing marks off. */
function splitPasted(text: string): { ask: string; text: string } | undefined {
  if (jsonIn(text)) return { ask: "", text };
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  if (isSummary(text) || /^(?:user|human): .*\n/i.test(text)) {
    const asks =
      lastLine !== text &&
      !/^(?:- |\w+: )/.test(lastLine) &&
      (lastLine.endsWith("?") || isCommand(lastLine));
    if (asks) return { ask: lastLine, text: text.slice(0, -lastLine.length) };
    if (lastLine !== text) return { ask: "", text };
  }
  const labelled = text.includes("\n") && LABELLED_QUESTION.exec(text);
  if (labelled) return { ask: labelled[1]!, text: text.replace(LABELLED_QUESTION, "") };
  const head = INTRODUCES_TEXT.exec(text)?.[0] ?? "";
  const closes =
    lastLine.length < Math.min(500, text.length - head.length) &&
    !/^(?:user|human|assistant):/i.test(lastLine) &&
    (/^summar/i.test(lastLine) || (lastLine.endsWith("?") && text.includes("\n\n")));
  const tail = closes ? lastLine : "";
  if (head || tail) {
    return { ask: head + tail, text: text.slice(head.length, text.length - tail.length) };
  }
  if (text.length <= MAX_ASK) return undefined;
  return { ask: `${text.slice(0, 300)}\n${text.slice(-300)}`, text };
}
