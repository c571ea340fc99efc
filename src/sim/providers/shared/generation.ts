import type { StopReason, Turn } from "../../../trace/conversation";
import type { ModelInfo } from "../../catalog/catalog";
import { estimateTokens, firstTokens } from "../../catalog/tokens";

/** What a call costs before its arguments begin. */
const CALL_TOKENS = 4;

export interface GeneratedCall {
  name: string;
  /** The arguments as the model wrote them, which need not be JSON. */
  json: string;
  isCut: boolean;
}

/** As much of a turn as the model got to write. */
export interface Generation {
  thinking?: string;
  text: string;
  calls: GeneratedCall[];
  stop: StopReason;
  stopSequence?: string;
  thinkingTokens: number;
  /** Thinking included. */
  outputTokens: number;
}

export interface Bounds {
  model: ModelInfo;
  promptTokens: number;
  maxTokens?: number | null;
  stopSequences?: string[] | null;
  thinks: boolean;
}

/** Writes a turn out in order (thinking, text, calls) until it ends or a bound stops it. */
export function generate(turn: Turn, bounds: Bounds): Generation {
  const maxTokens = bounds.maxTokens ?? bounds.model.maxOutput;
  const room = Math.min(maxTokens, bounds.model.contextWindow - bounds.promptTokens);
  const pen = new Pen(room);

  const thought = turn.thinking ?? (bounds.thinks ? thoughtBefore(turn) : undefined);
  const thinking = thought && pen.write(thought);
  const thinkingTokens = pen.used;

  const [wanted, stopSequence] = untilStop(turn.text ?? "", bounds.stopSequences ?? []);
  const text = pen.write(wanted);
  const calls = stopSequence === undefined ? writeCalls(turn, pen) : [];

  let stop = turn.stop ?? (calls.length > 0 ? "tool_use" : "end_turn");
  if (pen.ranOut) stop = room < maxTokens ? "model_context_window_exceeded" : "max_tokens";
  else if (stopSequence) stop = "stop_sequence";
  return { thinking, text, calls, stop, stopSequence, thinkingTokens, outputTokens: pen.used };
}

export function isCutOff(stop: StopReason | undefined): boolean {
  return stop === "max_tokens" || stop === "model_context_window_exceeded";
}

class Pen {
  used = 0;
  ranOut = false;
  readonly #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  /** As much of the text as there is room for. */
  write(text: string, tokens = estimateTokens(text)): string {
    const left = this.#room - this.used;
    this.used += Math.min(tokens, left);
    if (tokens <= left) return text;
    this.ranOut = true;
    return firstTokens(text, left);
  }
}

function thoughtBefore({ text, calls }: Turn): string | undefined {
  if (calls?.[0]) return `I need ${calls[0].name}.`;
  return text ? "I can answer this now." : undefined;
}

function untilStop(text: string, sequences: string[]): [text: string, sequence?: string] {
  let end = Infinity;
  let first: string | undefined;
  for (const sequence of sequences) {
    const at = sequence ? text.indexOf(sequence) : -1;
    if (at >= 0 && at < end) [end, first] = [at, sequence];
  }
  return [text.slice(0, end), first];
}

function writeCalls({ calls = [], stop }: Turn, pen: Pen): GeneratedCall[] {
  const written: GeneratedCall[] = [];
  for (const [index, { name, input }] of calls.entries()) {
    pen.write(name, CALL_TOKENS);
    if (pen.ranOut) break;
    const isRaw = typeof input === "string";
    const whole = isRaw ? input : JSON.stringify(input ?? {});
    const endsHere = isCutOff(stop) && index === calls.length - 1;
    const json = pen.write(endsHere && !isRaw ? cutShort(whole) : whole);
    written.push({ name, json, isCut: endsHere || pen.ranOut });
  }
  return written;
}

/** Stops near the end, so that the arguments look almost whole, which is what misleads harnesses. */
function cutShort(json: string): string {
  const characters = [...json];
  return characters.slice(0, Math.max(1, Math.floor(characters.length * 0.8) - 1)).join("");
}
