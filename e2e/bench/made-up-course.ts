import { writeCourse } from "../support/course";
import { between, paragraph, sentence, thing, times } from "./made-up";

const fence = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\``;

/** No two are alike, so nothing that is done for one lesson can serve another. */
export function madeUpLesson(number: number): string {
  const [name, tries] = [`ask${number}`, between(2, 5)];
  const ask = (most: number) => `import { send } from "#lib/send";

export async function ${name}(question: string): Promise<number> {
  let response = await send(question);
  for (let tries = 1; tries < ${most} && !response.ok; tries++) {
    await new Promise((resolve) => setTimeout(resolve, ${between(100, 900)} * tries));
    response = await send(question);
  }
  return response.status;
}`;
  const check = `import { check, expect, sim } from "harness-school";
import { ${name} } from "./main";

check("tries ${tries} times", async () => {
  sim.fail("/v1/messages", ${times(tries - 1, () => 500).join(", ")});
  expect(await ${name}("${sentence()}")).toBe(200);
  expect(sim.requests).toHaveLength(${tries});
});`;
  return [
    `# The ${thing()}`,
    ...times(
      4,
      () => `## On ${thing()}\n\n${paragraph(6)}\n\n- **${sentence()}**\n- ${sentence()}`,
    ),
    fence("ts", `const note${number}: string = "${sentence()}";`),
    fence(`ts starter id=lesson-${number}`, ask(1)),
    fence("ts check", check),
    fence("md hint", paragraph(2)),
    fence("ts solution", ask(tries)),
    "",
  ].join("\n\n");
}

export const lessonFile = (number: number) =>
  `${Math.floor(number / 12)}-chapter/${number}-lesson-${number}.md`;

const SEND = `export const send = (content: string) =>
  fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "content-type": "application/json", "x-api-key": "practice-key", "anthropic-version": "2023-06-01" },
    body: JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 100, messages: [{ role: "user", content }] }),
  });`;

/** Writes a course and gives its folder. */
export function madeUpCourse(lessons: number): string {
  const files = times(lessons, (number) => [lessonFile(number), madeUpLesson(number)]);
  return writeCourse({ "_lib/send.ts": SEND, ...Object.fromEntries(files) });
}
