import type { Conversation, Message } from "../conversation";
import {
  addContent,
  inputOf,
  joinLines,
  newMessage,
  resultsMessage,
  takeSystem,
  textOf,
  toolOf,
} from "./content";
import { fieldsOf, listOf, stringOf, type Fields } from "./lenient";

export function readResponsesRequest(body: Fields): Conversation {
  const messages = readResponsesItems(body.input);
  return {
    system: joinLines(textOf(body.instructions), takeSystem(messages)),
    messages,
    tools: listOf(body.tools).map((tool) => toolOf(fieldsOf(tool), fieldsOf(tool).parameters)),
  };
}

/** Reads a request's `input` or a reply's `output`. Items of other kinds are passed over. */
export function readResponsesItems(items: unknown): Message[] {
  if (typeof items === "string") return [{ ...newMessage("user"), text: items }];
  const messages: Message[] = [];
  for (const item of listOf(items)) addItem(messages, fieldsOf(item));
  return messages;
}

function addItem(messages: Message[], item: Fields): void {
  switch (item.type ?? "message") {
    case "message":
      addContent(messageFor(messages, item.role), item.content);
      break;
    case "reasoning": {
      const message = messageFor(messages, "assistant");
      const thinking = textOf(item.summary) || textOf(item.content);
      message.thinking = joinLines(message.thinking ?? "", thinking);
      break;
    }
    case "function_call":
    case "custom_tool_call":
      messageFor(messages, "assistant").calls.push({
        id: stringOf(item.call_id),
        name: stringOf(item.name),
        input: item.input ?? inputOf(item.arguments),
      });
      break;
    case "function_call_output":
    case "custom_tool_call_output":
      resultsMessage(messages).results.push({
        id: stringOf(item.call_id),
        text: textOf(item.output),
        isError: false,
      });
  }
}

/** A run of the assistant's items is one message; every other item opens its own. */
function messageFor(messages: Message[], role: unknown): Message {
  const last = messages.at(-1);
  if (role === "assistant" && last?.role === role) return last;
  const message = newMessage(role);
  messages.push(message);
  return message;
}
