import { fieldsOf } from "../../../trace/requests/lenient";
import { OPERATIONS, sumsIn } from "../language/arithmetic";
import { COUNT, numberOf, topicsOf } from "../language/words";
import { fill } from "../schema/fill";
import type { Background } from "./background";
import { isVague, type Profile } from "./choose";
import { Clues } from "./clues";

export interface Call {
  name: string;
  input: unknown;
}

export const MAX_CALLS = 20;
const TIMES = new RegExp(`\\b(?:(${COUNT}) times(?! \\(?\\d| ${COUNT})|twice)\\b`, "i");

/** The calls of one tool that a clause asks for, and the required slots that it left open. */
export function callsFor(clause: string, { tool, weights, name }: Profile, background: Background) {
  const own = topicsOf(Object.keys(fieldsOf(tool.schema.properties)).slice(0, 40).join(" "));
  const known = (topic: string) =>
    isVague(topic) ||
    name.has(topic) ||
    own.has(topic) ||
    weights.get(topic) === 1 ||
    topic === "favourite";
  const attempt = (text: string) => {
    const clues = new Clues(text, background, { name, description: tool.description, known });
    const { value, guessed } = fill({ type: "object", ...tool.schema }, clues);
    return { clues, guessed, call: { name: tool.name, input: fieldsOf(value) } };
  };
  const { clues, guessed, call } = attempt(own.has("calculate") ? clause : spelledOut(clause));
  const open = [...guessed, ...clues.doubtful];
  const items = clues.onePerItem().slice(0, MAX_CALLS);
  if (items.length > 0) {
    return {
      open,
      calls: items.map((item) => attempt(item).call),
    };
  }
  const times = TIMES.exec(clause);
  const length = times ? Math.min(numberOf(times[1] ?? "2"), MAX_CALLS) || 1 : 1;
  return { open, calls: Array.from({ length }, (): Call => call) };
}

/** Puts a sum's operands in their order: "subtract 3 from 10" becomes "subtract - 10 ; 3". */
function spelledOut(clause: string): string {
  const [, a, sign = "", b] =
    /^(-?[\d.]+) ?([-+*/]) ?(-?[\d.]+)$/.exec(sumsIn(clause)[0]?.expression ?? "") ?? [];
  return a ? `${OPERATIONS.get(sign)} ${sign} ${a} ; ${b}` : clause;
}
