import { callModel, type Send } from "#lib/call-model";
import { runAgent } from "#lib/core-loop";
import type { Message } from "#lib/messages";
import { SMALL_MODEL } from "#lib/models";
import { stringFields, type Tool } from "#lib/tools";

const WATCH = "Wind steady, sea calm, nothing in sight.\n";

export const tools: Tool[] = [
  {
    name: "read_file",
    description: "Reads a file of the ship's log.",
    input_schema: stringFields("path"),
    run: ({ path }) => `This is ${path}.\n${WATCH.repeat(50)}`,
  },
];

export const sendSmall: Send = (prompt) =>
  callModel({ ...prompt, model: SMALL_MODEL });

/** A session: one thing to remember, then a file to read for each day. */
export async function readDays(days: number, send: Send): Promise<Message[]> {
  const history: Message[] = [];
  const reads = Array.from({ length: days }, (_, n) => `Read day${n + 1}.txt`);
  for (const content of ["Remember that the berth number is 417.", ...reads]) {
    history.push({ role: "user", content });
    await runAgent(history, tools, { send });
  }
  return history;
}

export const QUESTION: Message = {
  role: "user",
  content: "What is the berth number?",
};
