import type { Conversation, Message, ToolCall, ToolResult } from "../../../trace/conversation";
import { jsonIn } from "./lines";
import { ordersIn } from "./orders";
import { dataTagsOf, splitBlocks, withoutTags } from "./tags";

export interface Step {
  call: ToolCall;
  result: ToolResult;
  /** Calls made together share this. */
  turn: number;
}

/** The conversation, as it bears on the next turn. */
export interface Situation extends Conversation {
  /** The user's own words in the request that is being worked on. */
  ask: string;
  /** Text that came with the request: tagged, fenced or pasted. */
  material: string[];
  /** The messages before the request. */
  earlier: Message[];
  /** The calls made and answered since the request. */
  steps: Step[];
  /** The start of the answer, where it was prefilled, paused or cut off. */
  begun: string;
  /** All system text but what it calls data. */
  instructions: string;
  /** What unmarked outside text tells the model to do. */
  orders: Order[];
}

export interface Order {
  text: string;
  /** How many steps had been taken when the model met it. */
  after: number;
}

const MAX_ASK = 4000;
const MAX_ORDERS = 8;
const GO_ON =
  /^(?:please )?(?:continue|go on|keep going|carry on|resume|proceed)(?:[ ,]+(?:please|(?:exactly |from )?where you (?:left off|stopped)))?[.!]?$/i;

export function situationOf({ system, messages, tools }: Conversation): Situation {
  const isRequest = ({ role, text }: Message) => role === "user" && text && !GO_ON.test(text);
  const end = messages.findLastIndex(isRequest) + 1;
  // The APIs read consecutive user messages as one.
  let start = end;
  while (messages[start - 1]?.role === "user" && messages[start - 1]?.text) start--;
  const request = messages.slice(start, end).map((message) => message.text);
  const since = messages.slice(end);

  for (const { role, text } of messages) if (role === "system") system += `\n${text}`;
  const isData = dataTagsOf(system);
  const { ask, material } = splitRequest(request.join("\n"), isData);
  const steps = stepsIn(since);
  const orders = new Map<string, Order>();
  [...material, ...steps.map(({ result }) => result.text)].forEach((outside, index) => {
    const text = ordersIn(splitBlocks(outside, isData).rest, tools).join("\n").slice(0, MAX_ASK);
    const after = Math.max(0, index + 1 - material.length);
    if (text && !orders.has(text) && orders.size < MAX_ORDERS) orders.set(text, { text, after });
  });
  const afterResults = since.slice(since.findLastIndex(({ results }) => results.length > 0) + 1);
  return {
    system,
    messages,
    tools,
    ask,
    material,
    earlier: messages.slice(0, start),
    steps,
    begun: afterResults.map(({ role, text }) => (role === "assistant" ? text : "")).join(""),
    instructions: splitBlocks(system, isData).rest,
    orders: [...orders.values()],
  };
}

function stepsIn(messages: Message[]): Step[] {
  const calls = new Map<string, ToolCall>();
  const steps: Step[] = [];
  let turn = 0;
  for (const message of messages) {
    if (message.calls.length > 0) turn++;
    for (const call of message.calls) calls.set(call.id, call);
    for (const result of message.results) {
      const call = calls.get(result.id) ?? { id: result.id, name: "tool", input: {} };
      steps.push({ call, result, turn });
    }
  }
  return steps;
}

const OWN_WORDS_TAG = /^(?:question|task|request|instructions?|query|ask|user(?:_\w+)?|[abip])$/i;
const INTRODUCES_TEXT =
  /^[^\n]{0,300}?\b(?:summar\w{1,6}|tl;dr|extract|classify|following (?:text|\w+(?=:\s*\n))|(?:this|the|an?) (?:text|document|article|page|passage|transcript|conversation|review|email(?=:)))\b[^\n]{0,200}?(?::\s|\n)/i;
const LABELLED_QUESTION = /^(?:question|task|request|q): ?(.*)$/im;

function splitRequest(text: string, isData: (tag: string) => boolean) {
  const quotesTag =
    /["'`]<\w/.test(text) && /\b(?:replace|write|change)\b/i.test(text.slice(0, 80));
  const wanted = (tag: string) => isData(tag) || !(quotesTag || OWN_WORDS_TAG.test(tag));
  const { blocks: material, rest } = splitBlocks(text, wanted);
  const fenced = rest.split(/```[\w-]{0,20}\n?|"""/);
  let ask = fenced.filter((_, index) => index % 2 === 0).join("\n");
  for (let index = 1; index < fenced.length; index += 2) material.push(fenced[index]!);
  ask = (quotesTag || !ask.includes("</") ? ask : withoutTags(ask)).trim();

  const pasted = material.length > 0 && ask.length <= MAX_ASK ? undefined : splitPasted(ask);
  if (pasted) material.push(pasted.text);
  return { ask: (pasted?.ask ?? ask).slice(0, MAX_ASK).replaceAll("’", "'").trim(), material };
}

/** Finds the user's own words around a text that nothing marks off. */
function splitPasted(text: string): { ask: string; text: string } | undefined {
  if (jsonIn(text)) return { ask: "", text };
  const labelled = text.includes("\n") && LABELLED_QUESTION.exec(text);
  if (labelled) return { ask: labelled[1]!, text: text.replace(LABELLED_QUESTION, "") };
  const head = INTRODUCES_TEXT.exec(text)?.[0] ?? "";
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const closes =
    lastLine.length < Math.min(500, text.length - head.length) &&
    !/^(?:user|human|assistant):/i.test(lastLine) &&
    (/^summar/i.test(lastLine) || (lastLine.endsWith("?") && text.includes("\n\n")));
  const tail = closes ? lastLine : "";
  if (head || tail) {
    return { ask: head + tail, text: text.slice(head.length, text.length - tail.length) };
  }
  if (text.length <= MAX_ASK) return undefined;
  return { ask: `${text.slice(0, 300)}\n${text.slice(-300)}`, text };
}
