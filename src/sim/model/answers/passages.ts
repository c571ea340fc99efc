import type { Tool } from "../../../trace/conversation";
import { isCommand, isQuestion } from "../language/sentences";
import { countShared, indexOfPhrase, topicsOf, tracesOf } from "../language/words";
import { statementsIn } from "../reading/orders";

const ASKING = topicsOf(
  "according document text context passage article say said told mention know remember remind recall cite evidence source answer question based use using give long often happen per exactly reply",
);
const OWN_WORDS = /practice model|not told me|^(?:assistant: )?I can recall/;

/**
 * The sentence that best answers the question; of equals, the last. It must hold the given share
 * of the question's topics, and its text every name in the question.
 */
export function passageFor(
  question: string,
  texts: string[],
  tools: Tool[],
  share: number,
): string | undefined {
  if (texts.length === 0) return undefined;
  const asked = topicsOf(question);
  for (const topic of ASKING) asked.delete(topic);
  if (asked.size === 0) return undefined;
  const traces = Array.from(asked, tracesOf);
  const names = topicsOf(question.match(/(?<= )\p{Lu}[\p{L}\d]{1,40}/gu)?.join(" ") ?? "");
  const wantsNumber = /\b(?:how (?:many|much|long|old)|when|what (?:time|year))\b/i.test(question);
  // In "shelf 7" the number belongs to the word before it; a 7 elsewhere in a line is no match.
  const label = /\b\p{L}{3,40} #?\d{1,20}\b/u.exec(question)?.[0].toLowerCase();
  let best: string | undefined;
  let bestScore = 0;
  for (const text of texts) {
    if (!text || !mayCover(text.toLowerCase(), traces, share)) continue;
    const lines = statementsIn(text, tools).map((line) => ({ line, topics: topicsOf(line) }));
    if (![...names].every((name) => lines.some(({ topics }) => topics.has(name)))) continue;
    for (const { line, topics } of lines) {
      const shared = countShared(asked, topics);
      const named = countShared(names, topics);
      const onlyNames = shared === named && asked.size > names.size;
      if (shared < share * asked.size || shared === topics.size || onlyNames) continue;
      if ((share > 0.5 && named < names.size) || isQuestion(line) || OWN_WORDS.test(line)) continue;
      if (isCommand(line) && share > 0.5) continue;
      const labelled = label !== undefined && indexOfPhrase(line.toLowerCase(), label) >= 0;
      const score = shared + Number(labelled) + (wantsNumber && /\d/.test(line) ? 0.5 : 0);
      if (score >= bestScore) [best, bestScore] = [line, score];
    }
  }
  return best;
}

/** A quick test, which spares most messages of a long history from being read. */
function mayCover(lowerCaseText: string, traces: string[][], share: number): boolean {
  let possible = traces.length;
  for (const ofTopic of traces) {
    if (ofTopic.some((trace) => lowerCaseText.includes(trace))) continue;
    if (--possible < share * traces.length) return false;
  }
  return true;
}

const EVIDENCE_ID =
  /\[([A-Za-z][\w#:.-]{0,40}|\d{1,3})\]|\b(?:id|evidence|evidence_?ids?|source|source_?id|ref)"?[:=] ?\[?["']?([\w#:./-]{0,60}\w)/gi;

/** The evidence ids in the first of the texts that has any. */
export function citationsIn(...texts: string[]): string[] {
  for (const text of texts) {
    const ids = Array.from(text.matchAll(EVIDENCE_ID), (match) => match[1] ?? match[2]!);
    const real = [...new Set(ids)].filter((id) => /[\d_.:-]/.test(id));
    if (real.length > 0) return real.slice(0, 8);
  }
  return [];
}
