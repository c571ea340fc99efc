import type { Message, Tool } from "../conversation";
import { fieldsOf, jsonOrText, listOf, stringOf, type Fields } from "./lenient";

export function newMessage(role: unknown): Message {
  return { role: roleOf(role), text: "", calls: [], results: [] };
}

function roleOf(role: unknown): Message["role"] {
  if (role === "assistant") return role;
  return role === "system" || role === "developer" ? "system" : "user";
}

export function joinLines(before: string, after: string): string {
  return before && after ? `${before}\n${after}` : before || after;
}

/** Adds a part of a kind that all three APIs have, under any of their names for it. */
export function addPart(message: Message, part: Fields): void {
  switch (part.type) {
    case "image":
    case "image_url":
    case "input_image":
      (message.attachments ??= []).push("image");
      break;
    case "document":
    case "file":
    case "input_file":
      (message.attachments ??= []).push("document");
      break;
    default:
      message.text = joinLines(message.text, textOfPart(part));
  }
}

export function addContent(message: Message, content: unknown, add = addPart): void {
  if (typeof content === "string") message.text = joinLines(message.text, content);
  else for (const part of listOf(content)) add(message, fieldsOf(part));
}

/** The text of a string or of a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  let text = "";
  for (const part of listOf(content)) text = joinLines(text, textOfPart(fieldsOf(part)));
  return text;
}

function textOfPart(part: Fields): string {
  return stringOf(part.text ?? part.refusal);
}

/** OpenAI sends a call's arguments as text. */
export function inputOf(args: unknown): unknown {
  return typeof args === "string" ? jsonOrText(args) : args;
}

export function toolOf(tool: Fields, schema: unknown): Tool {
  return {
    name: stringOf(tool.name ?? tool.type),
    description: stringOf(tool.description),
    schema: fieldsOf(schema),
  };
}

/** The user message that gathers the present run of tool results, opened if there is none. */
export function resultsMessage(messages: Message[]): Message {
  const last = messages.at(-1);
  if (last && last.results.length > 0) return last;
  const message = newMessage("user");
  messages.push(message);
  return message;
}

/** Takes the leading system messages out of the list and gives their text. */
export function takeSystem(messages: Message[]): string {
  let system = "";
  let count = 0;
  for (const message of messages) {
    if (message.role !== "system") break;
    system = joinLines(system, message.text);
    count++;
  }
  if (count > 0) messages.splice(0, count);
  return system;
}
