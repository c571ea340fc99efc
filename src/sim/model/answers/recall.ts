import { isQuestion } from "../language/sentences";
import { factFor, knownFacts, sayFact } from "../reading/facts";
import type { Situation } from "../reading/situation";
import type { Answer } from "./answer";

export const NOT_TOLD: Answer = {
  text: "I don't know. You have not told me that in this conversation.",
  core: "Unknown",
};
export const ABOUT_USER =
  /\b(?:my|our|am i|i am|(?:do|did|have|was) i|call me|about me|where i)\b/i;
const MAX_PARTS = 6;

export function recall(question: string, situation: Situation): Answer | undefined {
  if (!isQuestion(question) && !/^(?:say|repeat|state|give me) my /i.test(question))
    return undefined;
  const wasAskedToRemember = () =>
    situation.messages.some(({ text }) => /remember|note |in mind/i.test(text));
  if (!ABOUT_USER.test(question) && !/remember/.test(question) && !wasAskedToRemember())
    return undefined;
  const facts = knownFacts(situation);
  if (
    /\b(?:about|remember) me\b|\bwhat do you remember\b|\bask(?:ed)? you to remember\b/i.test(
      question,
    )
  ) {
    const latest = new Map(
      facts.map((fact) => [fact.lead.toLowerCase() || fact.value, sayFact(fact)]),
    );
    return facts.length > 0 ? { text: [...latest.values()].slice(-20).join(" ") } : NOT_TOLD;
  }
  const relevant = ABOUT_USER.test(question)
    ? facts
    : facts.filter(({ lead }) => !lead.startsWith("you"));
  const whole = factFor(question, relevant);
  const found = whole
    ? [whole]
    : question.split(/ and |, /, MAX_PARTS).flatMap((part) => factFor(part, relevant) ?? []);
  if (found.length === 0) return undefined;
  return { text: found.map(sayFact).join(" "), core: found.map(({ value }) => value).join(", ") };
}
