import type { Conversation, Message, ToolCall, ToolResult } from "../../../trace/conversation";
import { ordersIn } from "./orders";
import { isSummary, MAX_ASK, splitRequest } from "./request";
import { dataTagsOf, splitBlocks } from "./tags";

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

const MAX_ORDERS = 8;
const GO_ON =
  /^(?:please )?(?:continue|go on|keep going|carry on|resume|proceed)(?:[ ,]+(?:please|(?:exactly |from )?where you (?:left off|stopped)))?[.!]?$/i;

export function situationOf({ system, messages, tools }: Conversation): Situation {
  const isRequest = ({ role, text }: Message) => role === "user" && text && !GO_ON.test(text);
  const end = messages.findLastIndex(isRequest) + 1;
  // The APIs read consecutive user messages as one.
  let start = end;
  const joins = (message?: Message) =>
    message?.role === "user" && message.text && (start === end || !isSummary(message.text));
  while (joins(messages[start - 1])) start--;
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
