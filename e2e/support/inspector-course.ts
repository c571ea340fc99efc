const fence = (role: string, code: string) => `\`\`\`${role}\n${code.trim()}\n\`\`\`\n`;

const setup = (code: string) => fence("ts setup", `import { sim } from "harness-school";\n${code}`);

const lesson = (title: string, ...fences: string[]) => `# ${title}\n\n${fences.join("\n")}`;

/** Takes two lines, and its `fetch` is on the first. */
const SEND = `const send = (body: object, signal?: AbortSignal) => fetch("https://api.anthropic.com/v1/messages", { method: "POST", signal, headers: { "x-api-key": process.env.ANTHROPIC_API_KEY!, "anthropic-version": "2023-06-01", "content-type": "application/json" },
  body: JSON.stringify({ model: process.env.HARNESS_MODEL, max_tokens: 200, ...body }) });`;

const HASTY = `${SEND}
export async function ask() {
  const messages = [{ role: "user", content: "Hi" }];
  while (!(await send({ messages })).ok) {
    console.error("refused");
    await new Promise((wake) => setTimeout(wake, 2000));
  }
  console.log("answered");
}
if (import.meta.main) await ask();`;

/** A lesson for each thing that the inspector has to show. */
export const INSPECTOR_COURSE = {
  "chat.md": lesson(
    "Chat",
    fence(
      "ts run",
      `${SEND}
import { createInterface } from "node:readline/promises";
const terminal = createInterface({ input: process.stdin, output: process.stdout });
const messages = [];
for (;;) {
  messages.push({ role: "user", content: await terminal.question("You: ") });
  const { content } = await (await send({ messages })).json();
  messages.push({ role: "assistant", content });
  console.log(content[0].text);
}`,
    ),
  ),
  "back-off.md": lesson(
    "Back-off",
    fence("ts starter id=retry", HASTY),
    setup(`sim.fail("/v1/messages", { status: 429, retryAfter: 20 }); sim.delay("/v1", 500);`),
    fence(
      "ts check",
      `import { check, expect, sim } from "harness-school";
import { ask } from "./main";
check("waits as asked", async () => {
  sim.fail("/v1/messages", { status: 429, retryAfter: 20 });
  await ask();
  const [first, second] = sim.requests;
  expect(second.startedAt - first.endedAt).toBeGreaterThanOrEqual(20_000);
});`,
    ),
    fence("ts solution", HASTY.replace("2000", "20_000")),
  ),
  "trouble.md": lesson(
    "Trouble",
    fence(
      "ts run",
      `${SEND}
for (const content of ["a", "b", "c", "d", "e", "f"]) {
  const body = { stream: true, messages: [{ role: "user", content }] };
  await send(body, AbortSignal.timeout(5000)).then((reply) => reply.text()).catch(() => {});
}`,
    ),
    setup(
      `sim.delay("/v1", 1000); sim.fail("/v1", "hang", "drop", "stall", "cut", "error-event");`,
    ),
  ),
  "limit.md": lesson(
    "Limit",
    fence(
      "ts run",
      `${SEND}
for (const content of ["a", "b", "c"]) await send({ messages: [{ role: "user", content }] });
await new Promise((wake) => setTimeout(wake, 15_000));
console.log("rested");`,
    ),
    setup(`sim.limit("/v1/messages", { requests: 2, perMs: 10_000 });`),
  ),
  "tools.md": lesson(
    "Tools",
    fence(
      "ts run",
      `${SEND}
const tools = [{ name: "weather", description: "Looks up a city.", input_schema: { type: "object" } }];
const messages: object[] = [{ role: "user", content: "Paris and Rome? My key is practice-key" }];
const { content } = await (await send({ tools, system: "It is Monday.", messages })).json();
const results = content.map(({ id }: { id: string }) => ({ type: "tool_result", tool_use_id: id, content: "sunny" }));
messages.push({ role: "assistant", content });
await send({ tools, system: "It is Tuesday.", messages: [...messages, { role: "user", content: results.slice(0, 1) }] });
await send({ tools, system: "It is Tuesday.", messages: [...messages, { role: "user", content: results }] });`,
    ),
    setup(
      `sim.model.reply({ calls: ["Paris", "Rome"].map((city) => ({ name: "weather", input: { city } })) });`,
    ),
  ),
  "cache.md": lesson(
    "Cache",
    fence(
      "ts run",
      `${SEND}
const system = [{ type: "text", text: "Answer in brief. ".repeat(1500), cache_control: { type: "ephemeral" } }];
const messages = [];
for (const question of ["One?", "Two?", "Three?"]) {
  messages.push({ role: "user", content: question });
  const { content } = await (await send({ system, messages: messages.slice(-3) })).json();
  messages.push({ role: "assistant", content });
}`,
    ),
    setup(`sim.model.reply("First.", "Second.", "Third.");`),
  ),
};
