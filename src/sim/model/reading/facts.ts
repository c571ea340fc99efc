import { LRUCache } from "lru-cache";
import type { Conversation, Message } from "../../../trace/conversation";
import { asSentence, isQuestion, unquote } from "../language/sentences";
import { capitalise, topicsOf } from "../language/words";
import { linesOf } from "./lines";

/** Something that the conversation says about the user. */
export interface Fact {
  /** The statement up to its value, as the model would say it: "your name is". */
  lead: string;
  value: string;
}

const SWAPPED = new Map(
  Object.entries({
    i: "you",
    me: "you",
    my: "your",
    mine: "yours",
    am: "are",
    "i'm": "you are",
    "i've": "you have",
    we: "you",
    our: "your",
    myself: "yourself",
  }),
);

export function inSecondPerson(text: string): string {
  return text.replace(/\b(?:i'm|i've|myself|mine|me|my|(?<=\bi )am|i|we|our)\b/gi, (word) =>
    SWAPPED.get(word.toLowerCase())!,
  );
}

const NOT_A_NAME =
  /^(?:\w+ing|\w{3,}ed|fine|good|great|ok|okay|well|here|back|sorry|sure|ready|done|new|happy|sad|hungry|busy|late|lost|home|cold|hot|sick|curious|vegan|vegetarian|later|tomorrow|not)$/;

/** Each gives the lead (`$1` is its first group), and holds the value in its last group. */
const SHAPES: [RegExp, string][] = [
  [
    /\b(?:call me|i go by|i am (?:called|named)) ([\p{L}'-]{1,30}(?: (?!please|from|now)\p{L}{1,30})?)/iu,
    "your name is",
  ],
  [
    /\b(?:my|our) ([\w' -]{1,40}?)(?: is|'s(?= [A-Z])| are| was|:) (?:now |actually |really )?(.+)/i,
    "your $1 is",
  ],
  [/\bi have an? ([\w -]{1,30}?) (?:named|called) (.+)/i, "your $1's name is"],
  [/^(?!(?:Over|Come|Click|Look|Right|Not|New)\b)(\p{Lu}\p{Ll}{1,30}) here$/u, "your name is"],
  [/\bi am (\d{1,3})(?: years? old)?$/i, "your age is"],
  [/\bi (?:\w{1,8} )?(?:live in|living in|moved to|based in) (.+)/i, "you live in"],
  [/\bi (?:am|come) from (.+)/i, "you come from"],
  [/\bi (?:am|work as) (an? (?!bit|little).+)/i, "your job is"],
  [
    /(?:\b[Ii] am|^[Tt]his is|^[Nn]ame:|[Tt]he name's) (\p{Lu}[\p{L}'-]{0,30}(?: \p{Lu}[\p{L}'-]{1,30}){0,2}|\p{Ll}{2,20}$)/u,
    "your name is",
  ],
  [
    /^(?:i|we) ((?!want|need|would|think|wonder|mean)(?:am )?\w{1,20}(?: (?:to|at|for|in|on))?) (.+)/i,
    "you $1",
  ],
  [/^(?:remember|note|keep in mind)(?: that|:)? (?!to )((?:.{1,80}? (?:is|are) )?)(.+)/i, "$1"],
];

const MAY_HOLD_FACT =
  /\b(?:i|im|my|me|we|our|your?|users?|name|remember|note|mind|here|actually|no|sorry|this is|it's|correction)\b/i;
const CLAUSE_BREAK =
  /(?:[,;]| and| but|[,;] (?:and|but|so)) (?=(?:i|my|it|not|what|who|where|how|can|please)\b)/i;
const OPENER =
  /^(?:(?:hi|hello|hey|oh|well|also|and|btw|by the way|please|now|noted)\b[ ,!:]{0,3}){1,3}/i;
const CORRECTION =
  /^(?:(?:no|actually|sorry|wait|oops|correction)\b[ ,:!]{0,3}){0,3}(?:it's|it is|make that|i meant?) (?:actually )?(.{1,60})$/i;

/** Rewrites what others say of the user, as in a summary, as the user would have said it. */
function inFirstPerson(line: string, byAssistant: boolean): string {
  const own = byAssistant
    ? line
        .replace(/\b(?:i|my|me|we|our|this is)\b/gi, "_")
        .replace(/\byour\b/gi, "my")
        .replace(/\byou (?=live|work|come)/gi, "I ")
    : line;
  return own
    .replaceAll("’", "'")
    .replace(/\b(?:the )?user(?:'s (?=\w)|[ _](?=name\b))/gi, "my ")
    .replace(/\b(?:the )?user(?: is| introduced \w{1,10} as)\b|\bi'?m\b/gi, "I am")
    .replace(/\b(?:the )?user,? (?=named|called)/gi, "I am ")
    .replace(/\b(?:the )?user has\b/gi, "I have")
    .replace(/\b(?:the )?user (live|work|like|love|prefer)s\b/gi, "I $1")
    .replace(/ and (live|work|like|love|prefer)s?\b/g, " and I $1")
    .replace(/\b(?:his|her|their) (?=name|favou?rite)/gi, "my ");
}

const CORRECTS = /^(?:no|actually|sorry|wait|oops|correction|i meant)\b/i;

/** Every turn sends the history again, and reading it once keeps a long conversation quick. */
const alreadyRead = new LRUCache<string, { role: Message["role"]; facts: Fact[] }>({
  maxSize: 4_000_000,
  sizeCalculation: (_, text) => text.length + 100,
});

function addFacts(facts: Fact[], text: string, role: Message["role"]): void {
  if (!MAY_HOLD_FACT.test(text)) return;
  // What a correction says depends on the fact before it.
  if (CORRECTS.test(text)) return readFacts(facts, text, role);
  let read = alreadyRead.get(text);
  if (read?.role !== role) {
    read = { role, facts: [] };
    readFacts(read.facts, text, role);
    alreadyRead.set(text, read);
  }
  for (const fact of read.facts) facts.push(fact);
}

function readFacts(facts: Fact[], text: string, role: Message["role"]): void {
  let canCorrect = CORRECTS.test(text);
  for (const line of linesOf(text)) {
    if (!MAY_HOLD_FACT.test(line)) continue;
    const [label = "", speaker = role] =
      /^(?:- )?(?:(user|human|assistant|ai): )?/i.exec(line) ?? [];
    const sentence = inFirstPerson(line.slice(label.length), /^a/i.test(speaker));
    for (const part of sentence.split(CLAUSE_BREAK)) {
      const clause = part.replace(OPENER, "");
      if (isQuestion(clause)) continue;
      const corrected = canCorrect && CORRECTION.exec(clause)?.[1];
      const last = facts.at(-1);
      const fact = corrected && last ? { ...last, value: unquote(corrected) } : factIn(clause);
      if (fact) facts.push(fact);
      canCorrect ||= /^not /.test(fact?.value ?? "");
    }
  }
}

function factIn(clause: string): Fact | undefined {
  const statement = clause.replace(/[.!]{1,3}$/, "");
  for (const [shape, lead] of SHAPES) {
    const match = shape.exec(statement);
    if (!match) continue;
    const value = unquote(match.at(-1)!.replace(/,? (?:now|instead|by the way|from now on)$/, ""));
    if (lead === "your name is" && NOT_A_NAME.test(value)) continue;
    return {
      lead: inSecondPerson(lead.replace("$1", () => match[1]!))
        .replace(/^you am/, "you are")
        .trim(),
      value,
    };
  }
}

export function statesFact(text: string): boolean {
  const facts: Fact[] = [];
  if (MAY_HOLD_FACT.test(text)) readFacts(facts, text, "user");
  return facts.length > 0;
}

const factsOf = new WeakMap<Conversation, Fact[]>();

/** Oldest first. */
export function knownFacts(conversation: Conversation): Fact[] {
  let facts = factsOf.get(conversation);
  if (facts) return facts;
  factsOf.set(conversation, (facts = []));
  addFacts(facts, conversation.system, "system");
  for (const { role, text, results } of conversation.messages) {
    for (const result of results) addFacts(facts, result.text, "user");
    addFacts(facts, text, role);
  }
  return facts;
}

export function sayFact({ lead, value }: Fact): string {
  return asSentence(capitalise(`${lead} ${inSecondPerson(value)}`.trim()));
}

const ASKING = topicsOf(
  "know remember recall remind say said told mention current kind go still exactly earlier ago repeat state give gave guess think forget forgot",
);

/** The latest fact on all the topics of the question, and about nobody else. */
export function factFor(question: string, facts: Fact[]): Fact | undefined {
  const plain = question
    .replace(/\bwho (?:am i|i am)\b|\bcall me\b/i, "name")
    .replace(/\bwhat do i do\b.*/i, "job")
    .replace(/\b(?:am i|i am|i'm) from\b/i, "come");
  const asked = topicsOf(plain);
  for (const topic of ASKING) asked.delete(topic);
  if (asked.size === 0) return undefined;
  return facts.findLast(({ lead, value }) => {
    const subject = lead.startsWith("your ") ? topicsOf(lead) : new Set<string>();
    const told = topicsOf(`${lead} ${value}`);
    // "My dog's name" must not answer "my name", nor the other way about.
    const owner =
      /^your (\w+)'s /.exec(lead)?.[1] ??
      (subject.size > 1 && subject.has("name") && lead.split(" ")[1]);
    if (owner && !/first|full/.test(owner) && ![...topicsOf(owner)].every((t) => asked.has(t)))
      return false;
    if (subject.size > 0 && ![...subject].some((topic) => asked.has(topic))) return false;
    if (/^(?:named|called) /.test(value) && asked.size === 1 && asked.has("name")) return false;
    const isName = subject.size > 0 && asked.size > 1 && /^\p{Lu}/u.test(value);
    return [...asked].every((topic) => told.has(topic) || (topic === "name" && isName));
  });
}
