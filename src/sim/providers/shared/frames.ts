import { splitsCharacter } from "../../catalog/tokens";

/** About three tokens. */
const DELTA_LENGTH = 12;
/** Long texts come in longer deltas, so that a stream's size stays in proportion to its text. */
const MOST_DELTAS = 500;

/** A server-sent event that is named after its type. */
export function namedFrame(event: { type: string }): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}

const NEEDS_ESCAPES = /[^ !#-[\]-~]/;

/** A string as JSON. Streams write their many deltas with this, as `JSON.stringify` is slow to start. */
export function quoted(text: string): string {
  return NEEDS_ESCAPES.test(text) ? JSON.stringify(text) : `"${text}"`;
}

export function dataFrame(data: unknown): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** The pieces in which a text is streamed. They end in mid-word, but never in mid-character. */
export function deltasOf(text: string): string[] {
  const length = Math.max(DELTA_LENGTH, Math.ceil(text.length / MOST_DELTAS));
  const deltas: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + length;
    if (splitsCharacter(text, end)) end++;
    deltas.push(text.slice(start, end));
  }
  return deltas;
}
