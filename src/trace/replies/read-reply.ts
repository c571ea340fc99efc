import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Api } from "../conversation";
import { fieldsOf, isFields, jsonOrText, stringOf } from "../requests/lenient";
import { chatFormat } from "./chat";
import { messagesFormat } from "./messages";
import { readError, type Reply } from "./reply";
import { responsesFormat } from "./responses";

const FORMATS = { messages: messagesFormat, responses: responsesFormat, chat: chatFormat };

/** The whole events of a stream; one that was cut short is left out. */
export function readStreamEvents(text: string): EventSourceMessage[] {
  const events: EventSourceMessage[] = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(text);
  return events;
}

/** Reads a response's body, JSON or a stream, whole or not, and never throws. */
export function readReply(api: Api, text: string): Reply {
  const format = FORMATS[api];
  const body = text.trimStart().startsWith("{")
    ? fieldsOf(jsonOrText(text))
    : format.assemble(
        readStreamEvents(text)
          .map((event) => jsonOrText(event.data))
          .filter(isFields),
      );
  return {
    id: stringOf(body.id),
    model: stringOf(body.model),
    ...format.read(body),
    error: readError(body.error),
  };
}
