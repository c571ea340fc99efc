import {
  appendFileSync,
  existsSync,
  readFileSync,
  truncateSync,
} from "node:fs";
import type { Message } from "../messages";

export function save(file: string, message: Message): void {
  appendFileSync(file, JSON.stringify(message) + "\n", { flush: true });
}

/** The saved messages. A last line that a crash left unfinished is removed. */
export function load(file: string): Message[] {
  if (!existsSync(file)) return [];
  const text = readFileSync(file, "utf8");
  const whole = text.slice(0, text.lastIndexOf("\n") + 1);
  const lines = whole.split("\n").slice(0, -1);
  const messages = lines.map((line) => JSON.parse(line));
  if (whole !== text) truncateSync(file, Buffer.byteLength(whole));
  return messages;
}

/** Joins results that were saved one by one, so that they travel together. */
export function joinResults(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const { role, content } of messages) {
    const last = joined.at(-1);
    const follows = role === "user" && last?.role === "user";
    if (follows && Array.isArray(last.content) && Array.isArray(content)) {
      last.content = [...last.content, ...content];
    } else joined.push({ role, content });
  }
  return joined;
}
