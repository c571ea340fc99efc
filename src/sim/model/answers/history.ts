import type { Message } from "../../../trace/conversation";
import { clip } from "../language/sentences";
import type { Answer } from "./answer";

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const ASKS_BACK =
  /\b(?:what (?:did|have) (i|you) (?:just |first |last )?(?:say|said|ask|asked|tell|told|type|write|answer|reply)\b(?! (?:you |me )?(?:about|my|the))|(?:was|is|repeat) (my|your|the) (?:very )?(?:first|second|third|fourth|fifth|last|previous) (?:message|question|answer|reply|thing)|(?:repeat|say) (that)(?: again)?\W*$)/i;

/** Answers questions about the conversation itself, such as "What did I say first?". */
export function fromHistory(question: string, earlier: Message[]): Answer | undefined {
  const counts = /\bhow many (?:messages|questions|turns)\b/i.test(question);
  const who = ASKS_BACK.exec(question)?.findLast(Boolean);
  if (!who && !counts) return undefined;
  const role = /^(?:you|that)/i.test(who ?? "") ? "assistant" : "user";
  const said = earlier.filter((message) => message.role === role && message.text);
  if (counts)
    return {
      text: `Messages from you so far, with this one: ${said.length + 1}.`,
      core: `${said.length + 1}`,
    };
  const text = said.at(
    ORDINALS.findIndex((ordinal) => question.toLowerCase().includes(ordinal)),
  )?.text;
  if (!text)
    return {
      text: "I don't know. I see no such earlier message in this conversation.",
      core: "Unknown",
    };
  const core = clip(text, 600);
  return { text: `${role === "user" ? "You" : "I"} said: "${core}"`, core };
}
