import type { Message, Tool } from "../../../trace/conversation";
import { clip, isQuestion } from "../language/sentences";
import { statesFact } from "../reading/facts";
import { statementsIn } from "../reading/orders";

const MAX_SENTENCES = 12;
const MAX_SENTENCE = 240;
const CHATTER =
  /^(?:(?:user|assistant): )?(?:hi|hello|hey|thanks|thank you|ok|okay|noted|nice to meet|I am a practice model|I can recall|How can I)\b[^\d]{0,200}$/i;

function weightOf(line: string): number {
  const body = line.replace(/^(?:user|human|assistant|ai): /i, "");
  if (!/^(?:assistant|ai): /i.test(line) && statesFact(body)) return 10;
  if (CHATTER.test(line)) return -1;
  const marks = [
    /\d/,
    /. \p{Lu}/u,
    /\w[.@/]\w/,
    /\b(?:is|are|must|decided|agreed|deadline|never|always)\b/,
  ];
  return marks.filter((mark) => mark.test(body)).length - (isQuestion(body) ? 1 : 0);
}

/** The most telling sentences, in their order. What the user said of themselves goes in first. */
export function summarise(texts: string[], tools: Tool[] = [], limit?: number): string {
  const all = texts.flatMap((text) => statementsIn(text, tools));
  const lines = [
    ...new Set(all.map((line) => line.replace(/^(?:Summary: |- )+/, "")).reverse()),
  ].reverse();
  const weighed = lines.map((line, index) => ({
    line,
    index,
    weight: weightOf(line) + (index === 0 ? 1.5 : 0),
  }));
  const facts = weighed.filter(({ weight }) => weight >= 10).length;
  const share = Math.min(Math.max(3, Math.ceil(lines.length / 3)), MAX_SENTENCES);
  const kept = weighed
    .filter(({ weight }) => weight >= 0)
    .sort((a, b) => b.weight - a.weight || (a.weight >= 10 ? b.index - a.index : a.index - b.index))
    .slice(0, limit ?? share + Math.min(facts, 3 * MAX_SENTENCES))
    .sort((a, b) => a.index - b.index);
  const sentences = kept.map(({ line }) => clip(line, MAX_SENTENCE));
  return sentences.join(sentences.every((line) => /^[^:]*[.!?]$/.test(line)) ? " " : "\n");
}

export function transcriptOf(messages: Message[]): string[] {
  return messages.flatMap(({ role, text, calls, results }) => [
    ...results.map((result) => result.text),
    text.replace(/^(?!\s*$|(?:- )?(?:user|assistant): )/gim, role === "system" ? "" : `${role}: `),
    ...calls.map(({ name, input }) => `assistant: called ${describeCall(name, input)}`),
  ]);
}

export function describeCall(name: string, input: unknown): string {
  const values = typeof input === "object" && input ? Object.values(input) : [];
  const plain = values.filter((value) => typeof value !== "object" && String(value).length < 60);
  return `${name}(${plain.slice(0, 4).join(", ")})`;
}
