import { readStreamEvents } from "../../trace/replies/read-reply";
import { type Fields, fieldsOf, jsonOrText, listOf } from "../../trace/requests/lenient";

/**
 * A Chat Completions stream reports its usage only when asked, and without that its whole
 * reservation would stay spent. Changes the body to ask, and says whether that was needed.
 */
export function askForUsage(body: Fields): boolean {
  const options = fieldsOf(body.stream_options);
  if (body.stream !== true || options.include_usage === true) return false;
  body.stream_options = { ...options, include_usage: true };
  return true;
}

function onlyUsage(event: string): boolean {
  const { usage, choices } = fieldsOf(jsonOrText(readStreamEvents(event)[0]?.data ?? ""));
  return Boolean(usage) && listOf(choices).length === 0;
}

/** Takes the usage event out again: code that did not ask for it expects a choice in each event. */
export async function* withoutUsage(stream: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = "";
  for await (const piece of stream) {
    const events = (unfinished + piece).split(/(?<=\n\r?\n)/);
    unfinished = /\n\r?\n$/.test(events.at(-1)!) ? "" : events.pop()!;
    yield events.filter((event) => !onlyUsage(event)).join("");
  }
  yield unfinished;
}
