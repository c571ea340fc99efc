import type { Tool } from "../../../trace/conversation";
import { fieldsOf, listOf, stringOf } from "../../../trace/requests/lenient";
import { OPERATIONS, sumsIn } from "../language/arithmetic";
import { mentionsIn } from "../language/mentions";
import { isQuestion, withoutLeadIn } from "../language/sentences";
import { countShared, indexOfPhrase, topicOf, topicsOf } from "../language/words";

export interface Profile {
  tool: Tool;
  name: Set<string>;
  /** How much each topic speaks for this tool. */
  weights: Map<string, number>;
  /** The verb in its name by which it changes something, if any. */
  effect?: string;
}

const VAGUE = topicsOf(
  "get fetch retrieve check use call tool function return given give current information info data detail specific provide result value input today need know help",
);
const VERBS = topicsOf("search read list run write create edit delete send add set");

/** For each verb that changes something, the verbs with which people ask for it. */
const EFFECTS = new Map(
  Object.entries({
    write: "write create add remember",
    create: "create write add book set remind",
    edit: "edit set",
    set: "set edit create turn remind",
    delete: "delete cancel clear",
    cancel: "cancel",
    send: "send email message text reply",
    book: "book create",
    buy: "buy order",
    move: "move rename",
    transfer: "transfer send pay move",
    pay: "pay",
    refund: "refund issue",
    deploy: "deploy",
  }).map(([verb, asks]) => [topicOf(verb), topicsOf(asks)]),
);
const CHANGES = topicsOf("write create edit delete send cancel");

export function profileOf(tool: Tool): Profile {
  const weights = new Map<string, number>();
  const weigh = (text: string, weight: number) => {
    const topics = topicsOf(text.slice(0, 600));
    for (const topic of topics) if (!VAGUE.has(topic)) weights.set(topic, weight);
    return topics;
  };
  const properties = Object.entries(fieldsOf(tool.schema.properties)).slice(0, 40);
  for (const [key, property] of properties)
    weigh(`${key} ${stringOf(fieldsOf(property).description)}`, 0.9);
  weigh(tool.description, 1);
  for (const [, property] of properties) {
    for (const option of listOf(fieldsOf(property).enum).slice(0, 100))
      weigh(stringOf(option), 1.5);
  }
  const name = weigh(tool.name, 3);
  const onlyReads = /^(?:get|list|search|read|find|look|check|fetch)/i.test(tool.name);
  const effect = onlyReads ? undefined : [...name].find((topic) => EFFECTS.has(topic));
  return { tool, name, weights, effect };
}

interface Wish {
  text: string;
  /** The clause's first word of meaning, which in a command is its verb. */
  head: string;
  said: Set<string>;
  /** Topics that the clause's form suggests: a path suggests "file". */
  implied: Set<string>;
  operation?: string;
}

function wishOf(text: string): Wish {
  let hints = "";
  let words = text;
  for (const { kind, start, end, text: named } of /[\d@/]|\.\w|README/.test(text)
    ? mentionsIn(text, () => true)
    : []) {
    if (kind === "path") hints += /\.\w|README/.test(named) ? " file read" : " directory list";
    else if (kind === "url" || kind === "email") hints += ` ${kind}`;
    else continue;
    words = words.slice(0, start) + " ".repeat(end - start) + words.slice(end);
  }
  const sum = sumsIn(text)[0];
  const operation = OPERATIONS.get(/[\d)] ?([-+*/])/.exec(sum?.expression ?? "")?.[1] ?? "");
  if (sum) hints += ` calculate ${operation ?? ""}`;
  if (!hints && /\b(?:files|folder|directory)\b/i.test(text)) hints = "list file directory";
  if (/\b[A-Z]{3} (?:in|into|to) [A-Z]{3}\b/.test(text) && /\d/.test(text)) hints += " currency";
  // These say less than "search": they ask for any tool that knows.
  if (/\b(?:look up|find)\b/i.test(text)) hints += " search";
  const said = topicsOf(
    withoutLeadIn(words)
      .replace(/^(?:open|file|raise) an? (?!file)/i, "create ")
      .replace(/\b(?:times|like|look up|find(?: out)?|in (?:that |this )?order)\b/gi, ""),
  );
  return { text, head: [...said][0] ?? "", said, implied: topicsOf(hints), operation };
}

function isNamed({ name }: Tool, text: string): boolean {
  const at = indexOfPhrase(text, name);
  if (at < 0) return false;
  const around = `${text.slice(Math.max(0, at - 12), at)}#${text.slice(at + name.length, at + name.length + 6)}`;
  return (
    /_|[a-z][A-Z]/.test(name) || /(?:call|use|invoke|using) (?:the )?`?#|#`? tool|`#`/i.test(around)
  );
}

function mayServe({ name, effect, weights }: Profile, wish: Wish): boolean {
  const { head, said, operation } = wish;
  const ownOperation = [...OPERATIONS.values()].find((word) => name.has(topicOf(word)));
  if (operation && ownOperation && ownOperation !== operation) return false;
  if (!effect) return !CHANGES.has(head) || weights.has(head) || name.has("add");
  if (isQuestion(withoutLeadIn(wish.text).replace(/\?$/, ""))) return false;
  return EFFECTS.get(effect)!.has(head) || (!VERBS.has(head) && said.has(effect));
}

export interface Choice {
  profile: Profile;
  score: number;
  /** Only a verb matched, as when "write a poem" meets `write_file`. */
  byVerbAlone: boolean;
}

/** Every tool that the clause speaks for, best first. `text` is the clause before it was masked. */
export function rankTools(masked: string, profiles: Profile[], text = masked): Choice[] {
  const wish = wishOf(masked);
  const choices: Choice[] = [];
  for (const profile of profiles) {
    if (isNamed(profile.tool, text)) {
      choices.push({ profile, score: 100 + profile.tool.name.length, byVerbAlone: false });
      continue;
    }
    let score = 0;
    let nouns = 0;
    for (const topic of new Set([...wish.said, ...wish.implied])) {
      const weight = profile.weights.get(topic) ?? 0;
      score += weight * (topic === wish.head ? 1.2 : wish.said.has(topic) ? 1 : 0.7);
      if (weight > 0 && !VERBS.has(topic)) nouns++;
    }
    if (score === 0 || !mayServe(profile, wish)) continue;
    if (profile.effect && EFFECTS.get(profile.effect)!.has(wish.head)) {
      score += profile.name.has(wish.head) ? 3 : 6.5;
    }
    // One word shared with a long clause is chance.
    if (score < 2 && (score < 1 || wish.said.size > 4)) continue;
    score -= 0.01 * (profile.name.size - countShared(wish.said, profile.name));
    choices.push({ profile, score, byVerbAlone: nouns === 0 });
  }
  return choices.sort((a, b) => b.score - a.score);
}

export function isVague(topic: string): boolean {
  return VAGUE.has(topic) || VERBS.has(topic);
}
