import { join } from "node:path";
import { tempFolder, writeCourse } from "../support/course";
import { command, costsOf, node } from "./command";
import type { Row } from "./table";

const chat = (turns: number) => `
  import Anthropic from "@anthropic-ai/sdk";
  const client = new Anthropic();
  const messages: Anthropic.MessageParam[] = [];
  for (let turn = 1; turn <= ${turns}; turn++) {
    messages.push({ role: "user", content: "What is " + turn + " times 7?" });
    const { content } = await client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 100, messages });
    messages.push({ role: "assistant", content });
    console.log(content);
  }`;

const run = (code: string) => {
  const file = join(writeCourse({ "main.ts": code }), "main.ts");
  return () => command("run", file);
};

export default async function* (): AsyncIterable<Row> {
  const commands = {
    "`new`": () => command("new", tempFolder()),
    "`run`, one line": run(`console.log("Hello");`),
    "`run`, one call through the SDK": run(chat(1)),
    "`run`, 200 turns through the SDK": run(chat(200)),
  };
  for (const [what, ours] of Object.entries(commands)) {
    const { time } = await costsOf(5, { ours, baseline: () => node("-e", "") });
    yield { what, against: "Node doing nothing", ...time };
  }
}
