/** A small course with one of everything that the lesson page can show. */

export const STARTER = `export async function getJson(url: string): Promise<unknown> {
  const response = await fetch(url);
  // TODO: on a 429, wait as long as the server asks, and then send it again.
  return response.json();
}
`;

export const SOLUTION = `import { sleep } from "./time";

export async function getJson(url: string): Promise<unknown> {
  const response = await fetch(url);
  if (response.status !== 429) return response.json();
  await sleep(Number(response.headers.get("retry-after")) * 1000);
  return getJson(url);
}
`;

const fence = (role: string, body: string) => `~~~${role}\n${body.trimEnd()}\n~~~\n`;

export function retriesLesson({ starter = STARTER, seconds = 20, id = "get-json" } = {}): string {
  const checks = `import { check, expect, sim } from "harness-school";
import { getJson } from "./main";

const SHOP = "https://shop.example/stock";
const open = () => sim.route(\`GET \${SHOP}\`, () => Response.json({ pears: 3 }));

check("returns the reply", async () => {
  open();
  expect(await getJson(SHOP)).toEqual({ pears: 3 });
});

check("tries again after a 429", async () => {
  open();
  sim.fail("/stock", { status: 429, retryAfter: 1 });
  await getJson(SHOP);
  expect(sim.requests.length, "A 429 means later, not never.").toBe(2);
});

check("waits as long as the server asks", async () => {
  open();
  sim.fail("/stock", { status: 429, retryAfter: ${seconds} });
  await getJson(SHOP);
  expect(sim.now, "retry-after is in seconds").toBeGreaterThanOrEqual(${seconds * 1000});
});`;
  return `---
summary: A busy server says when to come back. Listen to it.
---

# Waiting your turn

Sooner or later a server answers \`429\`: too many requests. That is a request to **wait**, and the
\`retry-after\` header says for how long. Time is virtual here, so a long wait costs you nothing.

${fence("ts run", 'const answer = 6 * 7;\nconsole.log("The answer is", answer);')}
> [!NOTE]
> A refused request does not count against the limit.

## Which errors pass

| Status | Meaning           | Try again? |
| ------ | ----------------- | ---------- |
| 400    | Your request      | No         |
| 429    | Too many requests | Yes        |

${fence(
  "md quiz",
  `What unit is \`retry-after\` in?

- [ ] Milliseconds
  - That is what \`setTimeout\` takes.
- [x] Seconds
  - Multiply it by a thousand.`,
)}
${fence("md quiz", "Which are worth another try?\n\n- [ ] 400\n- [x] 429\n- [x] 529")}
<details><summary>Why not at once?</summary>

Because the server is still busy.

</details>

${fence("ts", 'const seconds = Number(response.headers.get("retry-after"));')}
## Your turn

Make \`getJson\` wait and try again.

${fence(`ts starter id=${id}`, starter)}
${fence("ts file=time.ts", "export const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));")}
${fence("ts check", checks)}
${fence("md hint", "What came back with the 429?")}
${fence("md hint", "Read `retry-after`, which is in seconds.")}
${fence("ts solution", SOLUTION)}
Next, [have a conversation](../2-talking/2-chat.md).
`;
}

export const SAMPLE_COURSE: Record<string, string> = {
  "course.yaml": "id: sample\ntitle: Sample School\nlang: en\n",
  "README.md": "# Sample School\n\nFor programmers who want to know what goes over the wire.\n",
  "1-basics/1-retries.md": retriesLesson(),
  "2-talking/2-chat.md": `# A conversation

${fence(
  "ts run",
  `import { createInterface } from "node:readline/promises";

const terminal = createInterface({ input: process.stdin, output: process.stdout });
console.log(\`Hello, \${await terminal.question("Name? ")}!\`);
terminal.close();`,
)}`,
  "2-talking/3-reading.md": "# Further reading\n\n## Pelicans\n\nNothing to run here.\n",
};
