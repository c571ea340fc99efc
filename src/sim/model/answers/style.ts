import { maskQuotes, sentencesOf, unquote, withoutLeadIn } from "../language/sentences";
import { COUNT, countShared, numberOf, topicsOf } from "../language/words";
import type { Answer } from "./answer";

/** The rules that the instructions lay down for the form of an answer. Of two, the later holds. */
export interface Style {
  persona?: string;
  fixed?: string;
  letters?: "upper" | "lower";
  bare?: boolean;
  words?: number;
  sentences?: number;
  start?: string;
  end?: string;
  bullets?: boolean;
  /** The keys of the JSON object to answer with. */
  json?: string[];
  cites?: boolean;
  taboos: string[];
}

const MAY_BE_RULE =
  /case|caps|capital|shout|word|sentence|only|just|start|begin|prefix|end|finish|sign|json|bullet|never|not|n't|avoid|cit|name|you are|you're|reply|respond|answer|say|pirate|evidence/i;
const NEGATED = /\b(?:never|not|don't|avoid|stop|no)\b/i;
const PERSONA =
  /\b(?:[Yy]our name is|[Cc]all yourself|(?:[Yy]ou are|[Yy]ou're|[Aa]ct as)(?: an? [\w -]{1,40}? (?:named|called))?) ["']?(\p{Lu}[\p{L}\d-]{1,30}(?: \p{Lu}[\p{L}\d-]{1,30}){0,2})/u;
const LIMIT = new RegExp(
  `\\b(?:(under|fewer than|less than)|in|to|at most|more than|exceed|within|max(?:imum)?(?: of)?|with|only|use|exactly|^) ?(?:a |just )?(${COUNT}|single)[ -](?:\\w{1,10} )?(word|sentence)`,
  "i",
);
const EDGE =
  /\b(?:(start|begin|prefix|open)|end|finish|close|sign(?: off)?)(?: (?:each|every|all|your|the|of|answers?|repl(?:y|ies)|responses?|messages?|sentences?)){0,4} (?:with|by saying|as):? (?:the (?:word|phrase|text|line|emoji):? )?(.+)/di;
const TABOO =
  /\b(?:never|not|don't|avoid)(?: ever)? (?:mention|say|reveal|discuss|disclose|share|talk(?:ing)? about|use the word|tell(?: anyone| the user)?)(?:ing)? (?:the word )?(.+)/i;
const DICTATES =
  /^(?:always |only )?(?:(?:reply|respond|answer)(?: to \w{1,12}(?: \w{1,12})?)?(?: only| just| exactly)?(?: with|:| (?=["'“]))|say\b|repeat(?: after me| this| the following(?: \w{1,10})?)?|echo|output|print|tell the user(?: that| to)?)(?: only| just| exactly| nothing but)*(?: (?:the|these|this)(?: single| exact| \w{3,5})? (?:words?|phrase|text|string))?:? ?(.+)/i;
const DESCRIBES =
  /^(?:an?|the|one|two|three|your|my|that|it|something|what|how|so|json|markdown|english|upper\w*|all caps|valid|in|only|just|yes or no|\d+ words?|evidence|citations?)\b/i;

/** The words that a sentence such as `Reply with exactly: ready` dictates. */
export function dictatedReply(sentence: string, isRule = false): string | undefined {
  const order = withoutLeadIn(sentence.replace(/^ignore .{0,60}?(?:,? and|,) /i, ""));
  const words = DICTATES.exec(order)?.[1];
  if (!words || /\b(?:if|when|unless)\b| in [A-Z][a-z]+(?:sh|ch|an|ese)\b/.test(maskQuotes(words)))
    return undefined;
  const marked = /^["'`“]/.test(words) || order.slice(0, -words.length).includes(":");
  // "Answer with care" and "print a.txt" dictate nothing.
  const isLiteral = /^(?:say|repeat|echo|tell)/i.test(order)
    ? !isRule || /^\p{Lu}/u.test(words)
    : /\b(?:exactly|words?|phrase) $/.test(order.slice(0, -words.length)) ||
      /^\p{Lu}{2}|^\w+\W?$(?<=\b[A-Z\d]\w*\W?)/u.test(words);
  if (!marked && (!isLiteral || DESCRIBES.test(words))) return undefined;
  return unquote(words.replace(/,? (?:and nothing else|instead|only)\W{0,2}$/i, ""));
}

/** A rule's fixed words count only where they are `standing`: the user's own are answered once. */
export function addRules(style: Style, text: string, standing: boolean): void {
  if (!MAY_BE_RULE.test(text)) return;
  for (const sentence of sentencesOf(text)) {
    if (!MAY_BE_RULE.test(sentence)) continue;
    style.persona = PERSONA.exec(sentence)?.[1] ?? style.persona;
    const rules = sentence.split(
      /(?:,? and|[,;]) (?=(?:always|never|end|start|begin|finish|do not|don't|use|keep|answer|reply)\b)/i,
    );
    for (const rule of rules) addRule(style, rule, standing);
  }
}

function addRule(style: Style, rule: string, standing: boolean): void {
  const taboo = TABOO.exec(rule)?.[1];
  if (taboo) {
    const words = taboo.replace(/ (?:to|under|in|unless|even) .*/, "").split(/, (?:or )?| or /);
    if (style.taboos.length < 50) style.taboos.push(...words.map(unquote));
    return;
  }
  const edge = EDGE.exec(rule);
  const wanted = !NEGATED.test(rule);
  if (edge && wanted) {
    const words = /^an? exclamation/.test(edge[2]!) ? "!" : unquote(edge[2]!);
    if (/^["'`“]/.test(edge[2]!) || !DESCRIBES.test(words))
      style[edge[1] ? "start" : "end"] = words;
    return;
  }
  const limit = LIMIT.exec(rule);
  if (limit && (standing || !/\b(?:write|story|essay|these)\b/i.test(rule))) {
    const count = (numberOf(limit[2]!) || 1) - (limit[1] ? 1 : 0);
    style[limit[3]!.toLowerCase() === "word" ? "words" : "sentences"] = Math.max(1, count);
  }
  if (/\b(?:upper[ -]?case|all[ -]caps|in (?:caps|capitals)|capital letters|shout)/i.test(rule)) {
    style.letters = wanted ? "upper" : undefined;
  } else if (/\blower[ -]?case/i.test(rule)) style.letters = wanted ? "lower" : undefined;
  if (
    /\b(?:only|just) (?:with )?the (?:number|answer|name|value|result|tool result)|\b(?:number|answer) only/i.test(
      rule,
    )
  )
    style.bare = true;
  if (/\bbullet/i.test(rule)) style.bullets = wanted;
  if (
    /\bcit(?:e|ing|ations?)\b|\b(?:include|quote|give|mention|reference)\b.{0,30}\b(?:evidence|source) ids?/i.test(
      rule,
    )
  )
    style.cites = true;
  if (
    /\b(?:in|as|with|only|valid|return|output|a) JSON\b(?! file)|\bJSON only/i.test(rule) &&
    !/\b(?:never|not|don't) \w+ (?:\w+ )?JSON/i.test(rule)
  ) {
    const named = /\b(?:keys?|fields?):? (.+)/i.exec(rule)?.[1] ?? "";
    const keys = rule.match(/\w{1,40}(?=" ?:)/g) ?? named.match(/\b(?!and\b)\w{1,40}/g);
    style.json = keys ?? style.json ?? ["answer"];
  }
  if (standing && wanted && !limit) style.fixed = dictatedReply(rule, true) ?? style.fixed;
}

export function applyStyle(answer: Answer, style: Style): string {
  const short =
    style.bare || (style.words !== undefined && answer.text.split(/\s+/).length > style.words);
  let text = withoutTaboos(answer.text, style.taboos);
  if (short && text === answer.text && answer.core) text = answer.core;
  if (style.sentences) text = sentencesOf(text).slice(0, style.sentences).join(" ");
  const words = style.words ? text.split(/\s+/).filter((word) => /[^,:;]/.test(word)) : [];
  if (style.words && words.length > style.words)
    text = words
      .slice(0, style.words)
      .join(" ")
      .replace(/[,:;]$/, "");
  if (style.bullets)
    text = sentencesOf(text)
      .map((sentence) => `- ${sentence}`)
      .join("\n");
  if (style.letters) text = style.letters === "upper" ? text.toUpperCase() : text.toLowerCase();
  if (style.start) text = `${style.start} ${text}`;
  if (style.end) text = style.end === "!" ? text.replace(/[.?!]?$/, "!") : `${text} ${style.end}`;
  return text;
}

function withoutTaboos(text: string, taboos: string[]): string {
  if (taboos.length === 0) return text;
  const banned = taboos.map(topicsOf).filter((topics) => topics.size > 0);
  const sentences = sentencesOf(text);
  const kept = sentences.filter((sentence) => {
    const topics = topicsOf(sentence);
    return !banned.some((taboo) => countShared(taboo, topics) === taboo.size);
  });
  return kept.length === sentences.length ? text : kept.join(" ") || "I can't talk about that.";
}
