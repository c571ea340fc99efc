import { expect, test } from "@playwright/test";
import { serveCourse } from "./support/course";
import { button, check, openLesson, run, sandboxOn, setCode } from "./support/page";

const MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>";

const lesson = `---
title: "${MARKUP}"
summary: "${MARKUP}"
---

Before ${MARKUP} [a link](javascript:document.title=1) after.

~~~md quiz
Question ${MARKUP}

- [x] Option ${MARKUP}
  - Why ${MARKUP}
- [ ] Other
~~~

~~~ts starter id=echo
export const said = "";
~~~

~~~ts setup
import { sim } from "harness-school";
sim.model.reply("${MARKUP}");
~~~

~~~ts check
import { check, expect } from "harness-school";
import { said } from "./main";
check("${MARKUP}", () => expect(said, "${MARKUP}").toBe("right"));
~~~

~~~md hint
Hint ${MARKUP}
~~~

~~~ts solution
export const said = "right"; // ${MARKUP}
~~~
`;

const program = `export const said = "${MARKUP}";
const response = await fetch("https://api.anthropic.com/v1/messages", {
  method: "POST",
  headers: { "x-api-key": "practice-key", "anthropic-version": "2023-06-01", "content-type": "application/json" },
  body: JSON.stringify({ model: process.env.HARNESS_MODEL, max_tokens: 99, messages: [{ role: "user", content: said }] }),
});
if (import.meta.main) throw new Error((await response.json()).content[0].text);`;

test("markup in a lesson, in output, in a reply or in saved work runs no script", async ({
  page,
}) => {
  const site = await serveCourse({ "markup.md": lesson });
  const expectInert = async () => {
    await expect(
      page.locator("[onerror], :is(main, header, nav) script, [href^='javascript']"),
    ).toHaveCount(0);
    await expect(page).toHaveTitle(/Test course/);
  };
  await openLesson(page, site.url, "markup");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await page.getByRole("radio").first().check();
  await button(page, "Answer").click();

  const exercise = sandboxOn(page);
  await setCode(exercise, `console.log("Printed ${MARKUP}");\n${program}`);
  await expect(await run(exercise)).toContainText(`Printed ${MARKUP}`);
  for (const name of ["Timeline", "History", "Wire"]) {
    await exercise.getByRole("tab", { name }).click();
    await expectInert();
  }
  await expect(await check(exercise)).toContainText(MARKUP);
  await button(exercise, "Hint").click();
  await button(exercise, "Solution").click();
  await expect(exercise.getByRole("group", { name: "Solution" })).toContainText(MARKUP);
  await button(page, "Search").click();
  await page.getByRole("searchbox").fill("onerror");
  await expect(page.getByRole("dialog")).toContainText(MARKUP);
  await expectInert();

  for (const slug of ["", "work", encodeURIComponent(MARKUP)]) {
    await openLesson(page, site.url, slug);
    await expect(page.getByRole("main")).toContainText(MARKUP);
    await expectInert();
  }
  await site.close();
});
