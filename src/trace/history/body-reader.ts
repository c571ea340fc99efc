import type { Api, Conversation, Message } from "../conversation";
import { fieldsOf, isFields, jsonOrText, listOf, type Fields } from "../requests/lenient";
import { readRequest } from "../requests/read-request";
import type { MessagePool } from "./message-pool";

/** How far a body had been read: a later body that starts the same way is read from here on. */
interface Bookmark {
  api: Api;
  /** The body, up to one of the commas in its history. */
  text: string;
  /** The fields before the history, and the history's leading system items. */
  fields: Fields;
  leading: unknown[];
  messages: Message[];
}

/** Shorter bodies are quicker to parse whole. */
const LONG = 8192;
/** The last items of a history often change, as when a cache mark moves. */
const UNSETTLED_ITEMS = 6;
const MOST_BOOKMARKS = 32;

/** Reads model requests, parsing only the end of a history that it has seen the start of. */
export class BodyReader {
  readonly #pool: MessagePool;
  #bookmarks: Bookmark[] = [];

  constructor(pool: MessagePool) {
    this.#pool = pool;
  }

  /** `fields` are the body's own, less the history. */
  read(api: Api, text: string): Conversation & { fields: Fields } {
    const key = keyOf(api);
    const found = this.#bookmarks.findLast(
      (mark) => mark.api === api && text.slice(0, mark.text.length) === mark.text,
    );
    const rest = found && jsonOrText(`{"${key}":[${text.slice(found.text.length)}`);
    const mark = isFields(rest) ? found : undefined;
    const items = listOf(fieldsOf(rest)[key]);
    const body = mark
      ? { ...mark.fields, ...fieldsOf(rest), [key]: [...mark.leading, ...items] }
      : fieldsOf(jsonOrText(text));
    const read = readRequest(api, body);
    const messages = (mark?.messages ?? []).concat(this.#pool.share(read.messages));

    const next = text.length > LONG && bookmarkOf(api, text, body, messages);
    if (next) {
      const others = this.#bookmarks.filter((other) => other !== mark);
      this.#bookmarks = [...others.slice(1 - MOST_BOOKMARKS), next];
    }
    const { [key]: history, ...fields } = body;
    return { ...read, messages, fields };
  }
}

function keyOf(api: Api): string {
  return api === "responses" ? "input" : "messages";
}

function bookmarkOf(api: Api, text: string, body: Fields, messages: Message[]) {
  const key = keyOf(api);
  const items = listOf(body[key]);
  const count = (from: number, to?: number) =>
    readRequest(api, { [key]: items.slice(from, to) }).messages.length;
  // Several items may make one message, so a bookmark goes between two that make one each.
  let at = items.length - UNSETTLED_ITEMS;
  while (at > 0 && (count(at - 1, at + 1) < 2 || count(at, at + 1) < 1)) at--;
  if (at <= 0) return undefined;
  // JSON that is laid out with spaces is not found, and is read whole.
  const comma = text.lastIndexOf(`,${JSON.stringify(items.slice(at)).slice(1)}`);
  if (comma < 0) return undefined;
  const entries = Object.entries(body);
  const before = entries.findIndex(([name]) => name === key);
  const leading = items.findIndex((_, index) => count(index, index + 1) > 0);
  return {
    api,
    text: text.slice(0, comma + 1),
    fields: Object.fromEntries(entries.slice(0, before)),
    leading: items.slice(0, leading),
    messages: messages.slice(0, messages.length - count(at)),
  };
}
