import { sumsIn } from "../language/arithmetic";
import {
  asSentence,
  isCommand,
  isQuestion,
  maskQuotes,
  sentencesOf,
  withoutLeadIn,
} from "../language/sentences";
import { capitalise } from "../language/words";
import { inSecondPerson, statesFact } from "../reading/facts";
import { recall, ABOUT_USER, NOT_TOLD } from "./recall";
import { ASKS_ABILITY, ASKS_WHO, CANNOT, aboutItself, smallTalk } from "./small-talk";
import { isSummary } from "../reading/request";
import type { Situation } from "../reading/situation";
import { fromHistory } from "./history";
import { longOutput } from "./long-output";
import { citationsIn, passageFor } from "./passages";
import { report } from "./report";
import { addRules, dictatedReply, type Style } from "./style";
import { describeCall, summarise, transcriptOf } from "./summary";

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
    situation.steps.length > 0
      ? fromSteps(sentences, situation)
      : fromRequest(sentences, situation, style);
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

/** The tools' results, after the answers to those parts of the request that needed no tool. */
function fromSteps(sentences: string[], situation: Situation): Answer {
  const answer = report(situation);
  const didSums = situation.steps.some(({ call }) => /\d/.test(describeCall("", call.input)));
  const others = sentences
    .flatMap(partsOf)
    .slice(0, MAX_QUESTIONS)
    .flatMap((part) => {
      const other =
        (ABOUT_USER.test(part) ? recall(part, situation) : undefined) ??
        (didSums || !isQuestion(part) ? undefined : calculate(part, situation));
      return other && other !== NOT_TOLD ? other.text : [];
    });
  return { ...answer, text: [...others, answer.text].join("\n") };
}

function partsOf(sentence: string): string[] {
  const quotes = maskQuotes(sentence) !== sentence;
  return quotes ? [sentence] : sentence.split(/(?:,|,? and) (?=(?:what|who|where|when|how)\b)/i);
}

function fromRequest(sentences: string[], situation: Situation, style: Style): Answer {
  const { ask, material, tools, instructions, messages } = situation;
  const summary = summaryFor(sentences, situation, style);
  if (summary) return { text: summary };
  const parts = sentences.flatMap(partsOf);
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

function summaryFor(sentences: string[], situation: Situation, style: Style): string | undefined {
  const { ask, material, earlier, tools } = situation;
  const others = sentences.filter((sentence) => !ASKS_SUMMARY.test(sentence));
  if (
    others.length === sentences.length ||
    others.some((other) => /^(?:what|who|where).*\?$/i.test(other))
  )
    return undefined;
  if (isSummary(ask)) return undefined;
  const supplied = material.join("\n").trim();
  const meansHistory =
    /\b(?:above|so far|our|conversation|chat|history|discussion)\b/.test(ask) &&
    !/^(?:user|human): |"role"/im.test(supplied);
  const ofHistory = earlier.length > 0 && (!supplied || meansHistory);
  const texts = ofHistory ? transcriptOf(earlier) : supplied ? material : others;
  return summarise(texts, tools, style.sentences) || "There is nothing to summarise yet.";
}

function answerOne(question: string, situation: Situation, style: Style): Answer | undefined {
  const { earlier, tools, material } = situation;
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
  const isSelf = /\b(?:my (?:\w+ )?name|who am i|my favou?rite|i live|old am i)\b/i.test(question);
  const passage = isSelf
    ? undefined
    : (passageFor(question, material, tools, 0.3) ??
      passageFor(question, textsTold(situation), tools, personal ? 1 : 0.6));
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

/** All that the model was told, as against what it said itself. */
function textsTold({ system, messages }: Situation): string[] {
  const texts = [system];
  for (const { role, text, results } of messages) {
    for (const result of results) texts.push(result.text);
    if (role !== "assistant" || /summary|^user: /im.test(text)) texts.push(text);
  }
  return texts;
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
