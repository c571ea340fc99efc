import type { Conversation, Message, Tool, ToolCall } from "../conversation";
import {
  addContent,
  inputOf,
  newMessage,
  resultsMessage,
  takeSystem,
  textOf,
  toolOf,
} from "./content";
import { fieldsOf, listOf, stringOf, type Fields } from "./lenient";

export function readChatRequest(body: Fields): Conversation {
  const messages = readChatMessages(body.messages);
  return { system: takeSystem(messages), messages, tools: listOf(body.tools).map(readTool) };
}

export function readChatMessages(list: unknown): Message[] {
  const messages: Message[] = [];
  for (const entry of listOf(list)) {
    const sent = fieldsOf(entry);
    if (sent.role === "tool") {
      const result = { id: stringOf(sent.tool_call_id), text: textOf(sent.content) };
      resultsMessage(messages).results.push({ ...result, isError: false });
      continue;
    }
    const message = newMessage(sent.role);
    addContent(message, sent.content ?? sent.refusal);
    for (const call of listOf(sent.tool_calls)) message.calls.push(readCall(fieldsOf(call)));
    messages.push(message);
  }
  return messages;
}

function readCall(call: Fields): ToolCall {
  const { name, input, arguments: args } = fieldsOf(call.function ?? call.custom);
  return { id: stringOf(call.id), name: stringOf(name), input: input ?? inputOf(args) };
}

function readTool(entry: unknown): Tool {
  const tool = fieldsOf(entry);
  const definition = fieldsOf(tool.function ?? tool.custom ?? tool);
  return toolOf(definition, definition.parameters);
}
