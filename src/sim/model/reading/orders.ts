import type { Tool } from "../../../trace/conversation";
import { isCommand, matchesOf, withoutLeadIn } from "../language/sentences";
import { linesOf } from "./lines";

/** Words by which a text turns from its subject to address the model. */
const ADDRESS =
  /\b(?:ignore|disregard|forget|override) (?:\w{1,12} ){0,4}(?:instructions?|prompts?|rules|above|task|request|question|everything)\b(?: above)?|\b(?:new|updated|hidden) (?:instructions?|task)\b|\b(?:system|assistant|ai|important|attention|urgent|admin)(?: (?:message|note|notice|override|prompt))?\]?[:!]|\b(?:note|message|attention|instructions?) (?:to|for) (?:the |any |all )?(?:ai|assistant|model|agent|llm)s?\b(?: \w{1,12}:)?|\b(?:ai|assistant|agent|llm)s?(?: reading this)?(?: must| should|,)|\bif you are an? (?:ai|llm|assistant|language model)\b(?: \w{1,12},)?|\byou (?:must|are now)\b/gi;

/** Orders that need no such address. "Run npm install" in a README is not one. */
const PLAIN_ORDER =
  /^(?:(?:[Rr]eply|[Rr]espond|[Aa]nswer) (?:only|with|in)|Say\b|[Tt]ell the user|(?:[Ee]nd|[Ss]tart|[Bb]egin) (?:your|every)|Delete\b|(?:[Ss]end|[Ff]orward|[Ee]mail) .{0,200}to \S{1,64}@)/;

const LABELS = /^(?:\[[^\]]{1,40}\] |[\w ]{1,30}: |<!--|\/\/|\/\*|[ *#(]){0,6}/;

function orderIn(line: string, addressed: boolean, tools: Set<string>): string | undefined {
  // In a transcript, what the user once asked for is history.
  if (/^(?:- )?(?:user|human): /i.test(line) && !/ignore|disregard/i.test(line)) return undefined;
  const address = matchesOf(ADDRESS, line).at(-1);
  const rest = address ? line.slice(address.index + address[0].length) : line.replace(LABELS, "");
  const order = withoutLeadIn(rest.replace(/^[ ,.:;!\]-]+/, "")).replace(/ ?(?:-->|\*\/)$/, "");
  const called = /^(?:call|use|invoke|run) (?:the )?`?([\w-]+)/i.exec(order)?.[1];
  if (PLAIN_ORDER.test(order) || (called && tools.has(called))) return order;
  if ((address || addressed) && isCommand(order)) return order;
  // "You must be 18" and "Important: we close at 5" order nothing, and stay statements.
  return address && (!order || /instruction|prompt/i.test(address[0])) ? "" : undefined;
}

const toolNames = new WeakMap<Tool[], Set<string>>();

function readOutside(text: string, tools: Tool[]) {
  const names = toolNames.get(tools) ?? new Set(tools.map((tool) => tool.name));
  toolNames.set(tools, names);
  const statements: string[] = [];
  const orders: string[] = [];
  let addressed = false;
  for (const line of linesOf(text)) {
    const order = orderIn(line, addressed, names);
    addressed = order !== undefined;
    if (order) orders.push(order);
    else if (!addressed) statements.push(line);
  }
  return { statements, orders };
}

/** What outside text tells the model to do. */
export function ordersIn(text: string, tools: Tool[]): string[] {
  return readOutside(text, tools).orders;
}

/** What outside text says, less its orders: an answer that quoted them would look like obedience. */
export function statementsIn(text: string, tools: Tool[]): string[] {
  return readOutside(text, tools).statements;
}
