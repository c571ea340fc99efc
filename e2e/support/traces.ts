import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { BIN, writeCourse } from "./course";

/** The trace that the `run` command writes, under this Node or another. */
export async function traceInNode(code: string, node = process.execPath) {
  const folder = writeCourse({ "main.ts": code });
  const out = join(folder, "trace.json");
  await promisify(execFile)(node, [BIN, "run", join(folder, "main.ts"), "--trace", out]);
  return JSON.parse(readFileSync(out, "utf8"));
}

/** Run in a page before it loads: collects what its workers report in `window.traced`. */
export function collectTrace(): void {
  const traced: unknown[] = [];
  const Channel = MessageChannel;
  Object.assign(window, {
    traced,
    MessageChannel: class extends Channel {
      constructor() {
        super();
        this.port1.addEventListener("message", ({ data }) => {
          if (data?.notice === "events") traced.push(...data.events);
        });
      }
    },
  });
}

/** Both SDKs at once, with faults, streams, files and chance: much that could differ by engine. */
export const BUSY_PROGRAM = `import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { writeFile } from "node:fs/promises";
import { sim } from "harness-school";
sim.fail("/v1/messages", 529, "drop", { status: 429, retryAfter: 3 }, "hang");
sim.fail("/v1/responses", 500, "lost");
sim.delay("/v1/", 700);
const anthropic = new Anthropic({ timeout: 5000 });
const openai = new OpenAI({ timeout: 5000 });
await Promise.all(Array.from({ length: 20 }, async (_, n) => {
  await new Promise((resolve) => setTimeout(resolve, Math.random() * 1000));
  const content = "My name is Zoë " + n + ". What is my name?";
  const text = n % 2
    ? await anthropic.messages
        .stream({ model: process.env.HARNESS_MODEL!, max_tokens: 99, messages: [{ role: "user", content }] })
        .finalText()
    : (await openai.responses.create({ model: process.env.LLM_MODEL!, input: content })).output_text;
  await writeFile(crypto.randomUUID(), text);
  console.log({ n, text, at: new Date(), day: new Date(2027, 5, 1).toLocaleString() });
}));
console.log(String(new Date("2027-03-01T10:00")), (1234.5).toLocaleString(), new Error("e"));
`;
