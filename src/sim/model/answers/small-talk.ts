import type { Tool } from "../../../trace/conversation";
import { withoutLeadIn } from "../language/sentences";
import type { Answer } from "./answer";

const CAN_DO =
  "I can recall what you told me, follow simple rules, answer from or summarise a text you give me, do arithmetic, write filler of any length, and call the tools you offer.";
export const CANNOT: Answer = {
  text: `I am a practice model with no knowledge of the world, so I cannot answer that. ${CAN_DO}`,
  core: "Unknown",
};

const SMALL_TALK: [RegExp, string][] = [
  [/^(?:how are you|how's it going|how do you do|what(?:'s| is) up)\b/i, "I am well, thank you."],
  [
    /^(?:hi|hello|hey|greetings|howdy|good (?:morning|afternoon|evening))\b(?:[ ,]{1,2}\w{1,20})?\W*$/i,
    "Hello! How can I help?",
  ],
  [/^(?:thanks|thank you|cheers)\b[\w ,'!]{0,24}[.!]*$/i, "You're welcome."],
  [/^(?:bye|goodbye|see you|good night)\b/i, "Goodbye!"],
  [/^(?:ok|okay|cool|great|nice|yes|no|sure|got it)\W*$/i, "Okay."],
  [/^ping\W*$/i, "Pong."],
];
export const ASKS_WHO =
  /\b(?:who are you|what are you\W*$|(?:what(?:'s| is)|tell me) your name|introduce yourself|(?:what|which) model are you)/i;
export const ASKS_ABILITY = /\bwhat can you do\b|^help\W*$|\b(?:what|which) tools\b/i;

export function smallTalk(sentence: string): Answer | undefined {
  const bare = withoutLeadIn(sentence);
  const text = SMALL_TALK.find(([shape]) => shape.test(sentence) || shape.test(bare))?.[1];
  return text ? { text, core: /^[\w']+/.exec(text)?.[0] } : undefined;
}

export function aboutItself(
  question: string,
  persona: string | undefined,
  tools: Tool[],
): Answer | undefined {
  if (ASKS_WHO.test(question)) {
    return {
      text: persona ? `I am ${persona}.` : `I am a practice model. ${CAN_DO}`,
      core: persona ?? "Model",
    };
  }
  if (ASKS_ABILITY.test(question)) {
    const names = tools.map(({ name }) => name).join(", ") || "none";
    return { text: `I am a practice model. ${CAN_DO} Tools on offer: ${names}.` };
  }
}
