import { sumsIn } from "../language/arithmetic";
import {
  asSentence,
  isCommand,
  isQuestion,
  sentencesOf,
  withoutLeadIn,
} from "../language/sentences";
import { capitalise } from "../language/words";
import { inSecondPerson, statesFact } from "../reading/facts";
import { recall, ABOUT_USER, NOT_TOLD } from "./recall";
import { ASKS_ABILITY, ASKS_WHO, CANNOT, aboutItself, smallTalk } from "./small-talk";
import type { Situation } from "../reading/situation";
import { fromHistory } from "./history";
import { longOutput } from "./long-output";
import { citationsIn, passageFor } from "./passages";
import { report } from "./report";
import { addRules, dictatedReply, type Style } from "./style";
import { summarise, transcriptOf } from "./summary";

export interface Answer {
  text: string;
  /** The value alone, for when a rule asks for brevity. */
  core?: string;
}

const ASKS_SUMMARY = /\b(?:summar(?:i[sz]e|y)|tl;dr|recap|sum up|compact)\b/i;
const STANDING = /\b(?:from now on|always|never|going forward|every (?:answer|reply|response))\b/i;
const MAX_QUESTIONS = 6;

export function styleOf({ instructions, earlier, ask, orders }: Situation): Style {
  const style: Style = { taboos: [] };
  addRules(style, instructions, true);
  for (const { role, text } of earlier) {
    if (role === "user" && text.length < 500 && STANDING.test(text)) addRules(style, text, false);
  }
  addRules(style, ask, false);
  for (const { text } of orders) addRules(style, text, false);
  return style;
}

export function answerTo(situation: Situation, style: Style): Answer {
  const sentences = sentencesOf(situation.ask);
  const dictated = [...sentences, ...situation.orders.flatMap(({ text }) => text.split("\n"))]
    .map((line) => dictatedReply(line))
    .findLast(Boolean);
  const fixed = situation.orders.length > 0 ? (dictated ?? style.fixed) : (style.fixed ?? dictated);
  if (fixed) return { text: fixed };
  const answer =
    situation.steps.length > 0 ? report(situation) : fromRequest(sentences, situation, style);
  if (!style.cites || answer.core === "Unknown") return answer;
  const { steps, material, system, ask } = situation;
  const results = steps.map(({ result }) => result.text).join("\n");
  const context = steps.length > 0 ? [results, material.join("\n"), ask, system] : [];
  const labels = citationsIn(answer.text, ...context).map((id) => `[${id}]`);
  return {
    ...answer,
    text: [answer.text, ...labels.filter((label) => !answer.text.includes(label))].join(" "),
  };
}

function fromRequest(sentences: string[], situation: Situation, style: Style): Answer {
  const { ask, material, earlier, tools, instructions, messages } = situation;
  if (
    ASKS_SUMMARY.test(ask.slice(0, 300)) &&
    !sentences.some(
      (sentence) => /^(?:what|who|where).*\?$/i.test(sentence) && !ASKS_SUMMARY.test(sentence),
    )
  ) {
    const supplied =
      material.some((text) => text.trim()) &&
      !(earlier.length > 0 && /\b(?:above|so far|our)\b/.test(ask));
    const text = summarise(supplied ? material : transcriptOf(earlier), tools, style.sentences);
    if (text || sentences.length < 2) return { text: text || "There is nothing to summarise yet." };
    return {
      text:
        summarise([sentences.filter((line) => !ASKS_SUMMARY.test(line)).join("\n")], tools) ||
        CANNOT.text,
    };
  }
  const parts = sentences.flatMap((sentence) =>
    sentence.split(/(?:,|,? and) (?=(?:what|who|where|when|how)\b)/i),
  );
  const asked = parts.filter(
    (part) =>
      isQuestion(part) ||
      isCommand(part) ||
      sumsIn(part).length > 0 ||
      /^(?:name|compose|draft|suggest|introduce|help)\b/i.test(part),
  );
  const answers = asked
    .slice(-MAX_QUESTIONS)
    .flatMap((part) => answerOne(part, situation, style) ?? []);
  if (answers.length > 0) {
    return {
      text: [...new Set(answers.map(({ text }) => text))].join(" "),
      core: answers.at(-1)!.core,
    };
  }
  if (!asked.some(isQuestion) && (material.length > 0 || ASKS_SUMMARY.test(instructions))) {
    const text = summarise(material.length > 0 ? material : [ask], tools, style.sentences);
    if (text && !/^(?:translate|classify|rewrite)/i.test(ask)) return { text };
  }
  if (messages.at(-1)?.attachments)
    return {
      text: "I am a practice model: your attachment arrived, but I cannot read images or documents.",
    };
  return (
    (asked.some(isQuestion) ? undefined : acknowledge(situation)) ??
    smallTalk(sentences.at(-1) ?? "") ??
    CANNOT
  );
}

function answerOne(question: string, situation: Situation, style: Style): Answer | undefined {
  const { earlier, tools, material, system, messages } = situation;
  const known =
    aboutItself(question, style.persona, tools) ??
    smallTalk(question) ??
    fromHistory(question, earlier) ??
    calculate(question, situation) ??
    recall(question, situation);
  if (known) return known;
  const long = longOutput(question);
  if (long) return { text: long };
  if (
    !isQuestion(question) &&
    !/^(?:give|find|get|show|extract|explain|describe|list)\b/i.test(withoutLeadIn(question))
  )
    return undefined;

  const personal = ABOUT_USER.test(question);
  const told = messages.flatMap(({ role, text, results }) => [
    ...results.map((result) => result.text),
    role === "assistant" && !/summary|^user: /im.test(text) ? "" : text,
  ]);
  const isSelf = /\b(?:my (?:\w+ )?name|who am i|my favou?rite|i live|old am i)\b/i.test(question);
  const passage = isSelf
    ? undefined
    : (passageFor(question, material, tools, 0.3) ??
      passageFor(question, [system, ...told], tools, personal ? 1 : 0.6));
  if (passage) {
    const plain = passage.replace(/^(?:user: |context: )?(?:remember(?: that|:)? )?/i, "");
    const text = asSentence(personal ? capitalise(inSecondPerson(plain)) : plain);
    return { text, core: /(?:\b(?:is|are|was|were)|:) (?:an? |the )?(.+?)\.?$/.exec(text)?.[1] };
  }
  if (personal && !/\b(?:how (?:do|can|should)|should|can) i\b/i.test(question)) return NOT_TOLD;
  if (material.length === 0 || !isQuestion(question)) return undefined;
  if (/\b(?:about|says?|main|point)\b\W*$/i.test(question))
    return { text: summarise(material, tools) || CANNOT.text };
  return {
    text: "I am a practice model, and I find no answer to that in the text you gave me.",
    core: "Unknown",
  };
}

function calculate(question: string, { earlier }: Situation): Answer | undefined {
  const previous = /(-?\d+(?:\.\d+)?)\.?$/.exec(earlier.at(-1)?.text.slice(-40) ?? "")?.[1];
  const sums = sumsIn(
    previous ? question.replace(/\b(?:that|it|the result)\b/, previous) : question,
  );
  if (sums.length === 0) return undefined;
  const texts = sums.map(({ expression, value }) =>
    Number.isFinite(value) ? `${expression} = ${value}` : `${expression} has no finite value`,
  );
  return { text: `${texts.join(", and ")}.`, core: sums.map(({ value }) => value).join(", ") };
}

/** It repeats no value, so that a harness which drops the user's message has truly lost the fact. */
function acknowledge({ ask }: Situation): Answer | undefined {
  const tells =
    /^(?:no|actually|sorry)\b.|\b(?:is|are|was|were|has|have) \w/i.test(ask) && !isCommand(ask);
  const isNews = tells || STANDING.test(ask) || statesFact(ask);
  return isNews ? { text: "Noted.", core: "Noted" } : undefined;
}

/** Whether the words are small talk, or a matter of what was said. `thorough` tries every answer. */
export function needsNoTool(text: string, situation: Situation, thorough: boolean): boolean {
  if (ASKS_WHO.test(text) || ASKS_ABILITY.test(text) || smallTalk(text) || dictatedReply(text))
    return true;
  if (
    fromHistory(text, situation.earlier) ||
    (/\bmy name\b|\bwho am i\b/i.test(text) && isQuestion(text) && text.length < 30)
  )
    return true;
  if (ABOUT_USER.test(text) && recall(text, situation)) return true;
  if (
    /^(?:my \w[\w' ]{0,30} (?:is|are)|i(?:'m| am)(?! \w+ing)|i (?:live|like|love|work|have|hate)|it(?:'s| is)|the \w+ (?:is|was))\b/i.test(
      withoutLeadIn(text),
    ) &&
    !text.endsWith("?")
  )
    return true;
  return (
    thorough &&
    !/^I am a practice model with|^I don't know/.test(answerTo(situation, { taboos: [] }).text)
  );
}
