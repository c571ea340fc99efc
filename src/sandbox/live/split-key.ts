import { framesOf } from "../../sim/network/delivery";
import { type Fields, fieldsOf, jsonOrText, listOf } from "../../trace/requests/lenient";

/** So few of a key's first characters give nothing away, and too many words end in them. */
const HARMLESS = 2;
const DATA = /^data: ?(.*)$/m;
const HEARTBEAT = /^(:|event: ?(ping|keepalive)\b)/;
const TEXT_FIELDS =
  "text thinking partial_json content refusal reasoning reasoning_content arguments delta".split(
    " ",
  );

/** The part of an event that a client appends to what came before. */
interface Delta {
  event: unknown;
  owner: Fields;
  field: string;
}

interface Frame {
  text: string;
  delta?: Delta;
}

function deltaIn(frame: string): Delta | undefined {
  const event = fieldsOf(jsonOrText(DATA.exec(frame)?.[1] ?? ""));
  const chat = fieldsOf(fieldsOf(listOf(event.choices)[0]).delta);
  const call = fieldsOf(fieldsOf(listOf(chat.tool_calls)[0]).function);
  const found = [fieldsOf(event.delta), call, chat, event].flatMap((owner) =>
    (owner === event ? ["delta"] : TEXT_FIELDS)
      .filter((field) => typeof owner[field] === "string")
      .map((field) => ({ event, owner, field })),
  );
  return found.find(textOf) ?? found[0];
}

function textOf(delta?: Delta): string {
  return delta ? (delta.owner[delta.field] as string) : "";
}

function rewrite(frame: Frame, text: string): void {
  const { event, owner, field } = frame.delta!;
  owner[field] = text;
  frame.text = frame.text.replace(DATA, () => `data: ${JSON.stringify(event)}`);
}

function endsInStartOf(key: string, text: string): boolean {
  for (let length = Math.min(key.length - 1, text.length); length > HARMLESS; length--) {
    if (text.endsWith(key.slice(0, length))) return true;
  }
  return false;
}

/**
 * In a stream, a key may come a few characters to an event, for the client to put together. Events
 * wait only while their text ends in the start of the key.
 */
export async function* hideSplitKey(
  pieces: AsyncIterable<string>,
  key: string,
  hidden: string,
): AsyncGenerator<string> {
  let unfinished = "";
  let held: Frame[] = [];
  /** The end of the text that has been passed on. */
  let passed = "";
  const heldText = () => held.map(({ delta }) => textOf(delta)).join("");
  const release = () => {
    passed = (passed + heldText()).slice(-HARMLESS);
    const text = held.map((frame) => frame.text).join("");
    held = [];
    return text;
  };

  function take(text: string): string {
    const delta = deltaIn(text);
    held.push({ text, delta });
    const said = passed + heldText();
    const at = said.indexOf(key);
    if (at >= 0) {
      const mended = said.slice(passed.length, at) + said.slice(at).split(key).join(hidden);
      held.filter((frame) => frame.delta).forEach((frame, i) => rewrite(frame, i ? "" : mended));
    }
    const mayGoOn = delta || HEARTBEAT.test(text);
    return mayGoOn && endsInStartOf(key, passed + heldText()) ? "" : release();
  }

  for await (const piece of pieces) {
    unfinished += piece;
    if (!piece.includes("\n")) continue;
    const frames = framesOf(unfinished);
    unfinished = /\n\r?\n$/.test(unfinished) ? "" : frames.pop()!;
    const ready = frames.map(take).join("");
    if (ready) yield ready;
  }
  const rest = take(unfinished) + release();
  if (rest) yield rest;
}
