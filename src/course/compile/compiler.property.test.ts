import fc from "fast-check";
import { expect, test } from "vitest";
import { compileFiles, fence } from "../test-course";
import { createHighlight } from "./prose/highlight";

const options = { seed: 20270104, numRuns: 100 };

const word = fc.constantFrom(
  "a",
  " ",
  "  ",
  "é",
  "日本",
  "😀",
  "`",
  "<b>",
  "&amp;",
  "$&",
  "\\",
  "#",
  "-",
);
const line = fc.array(word, { maxLength: 6 }).map((words) => `${words.join("")};`);
const code = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));

/** The ways in which people and their editors write one and the same lesson. */
const habits = fc.record({
  marker: fc.constantFrom("```", "~~~", "`````"),
  language: fc.constantFrom("ts", "TS", "typescript", " TypeScript"),
  quote: fc.constantFrom("", '"', "'"),
  container: fc.constantFrom(["", ""], ["- ", "  "], ["10. ", "    "], ["> ", "> "]),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  start: fc.constantFrom("", "\ufeff", "\n", "\ufeff---\nsummary: x\n---\n"),
});

test("code arrives as written and knows its line, however the file was saved", () => {
  fc.assert(
    fc.property(code, code, habits, (main, check, habit) => {
      const { marker, language, quote, container, newline, start } = habit;
      const block = (info, body) => `${marker}${language} ${info}\n${body}\n${marker}`;
      const body = `${block(`starter id=${quote}é${quote}`, main)}\n\n${block("check", `${check}\nLAST`)}`;
      const text = `${start}# T\n\n${container[0]}${body.replaceAll("\n", `\n${container[1]}`)}`;
      const { compiled, lessons, problems } = compileFiles({
        "a.md": text.replaceAll("\n", newline),
      });

      expect(problems).toEqual([]);
      expect(lessons[0].widgets).toMatchObject([
        { id: "é", program: { files: { "main.ts": main, "check.ts": `${check}\nLAST` } } },
      ]);
      const { line } = compiled.lessons[0].widgets[0].checks[0].locate(
        check.split("\n").length + 1,
      );
      expect(text.split("\n")[line - 1]).toContain("LAST");
    }),
    options,
  );
});

const scrap = fc.constantFrom(
  ...["```", "~~~", "````md hint", "```ts run", "```ts starter id=__proto__", "```ts check"],
  ...["```ts solution", "```diff solution", "```md quiz", "```ts constructor", "```ts run src=."],
  ...["---", "title: x", "title: *a", "", "", "# H", "- [x] a", "- [ ]", "  - b", "-a", "+b", "@@"],
  ...[
    "<details>",
    "<table>",
    "<svg><script>a()</script>",
    "<img src=x onerror=a()>",
    "<!--",
    "> [!TIP]",
  ],
  ...[
    "[a](%zz)",
    "[a](%00)",
    "[a]()",
    "![]()",
    "[a](JaVaScRiPt:a())",
    "a[^1]",
    "[^1]: b",
    "|a|\n|-|",
  ],
);

test("any text gives safe HTML with a slot for each widget, or problems on real lines", () => {
  fc.assert(
    fc.property(fc.array(scrap, { maxLength: 14, size: "max" }), (scraps) => {
      const text = scraps.join("\n");
      const { compiled, lessons } = compileFiles({ "a.md": text });
      for (const { line } of compiled.problems) expect(text.split("\n")[line - 1]).toBeDefined();
      const [{ html, widgets }] = lessons;
      expect(html).not.toMatch(/<script|<[^>]*(onerror=|href="javascript)/i);
      if (compiled.problems.some(({ minor }) => !minor)) return;
      const slots = [...html.matchAll(/<div data-widget="(\d+)">/g)].map(([, index]) => +index);
      expect(slots.sort()).toEqual([...widgets.keys()]);
    }),
    { ...options, numRuns: 500 },
  );
});

test("a diff of one line changes that line alone", () => {
  const lines = fc.uniqueArray(line, { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(lines, fc.nat(), line, (original, pick, added) => {
      const index = pick % original.length;
      const text =
        fence("ts starter id=a") +
        fence("ts solution", original.join("\n")) +
        fence("diff mistake fails=x", `-${original[index]}\n+${added}`);
      const [mistake] = compileFiles({ "a.md": text }).compiled.lessons[0].widgets[0].mistakes;
      expect(mistake.text).toBe(original.with(index, added).join("\n"));
      expect(text.split("\n")[mistake.locate(index + 1).line - 1]).toBe(`+${added}`);
    }),
    options,
  );
});

test("highlighting colours code and keeps every character of it", async () => {
  const highlight = await createHighlight();
  expect(highlight("if (a) // b", "ts")).toBe(
    '<span class="hl-k">if</span> (a) <span class="hl-c">// b</span>',
  );
  fc.assert(
    fc.property(code, fc.constantFrom("ts", "json", "sh", "constructor"), (text, language) => {
      const shown = highlight(text, language)
        .replace(/<[^>]*>/g, "")
        .replace(/&#(\d+);/g, (_, point) => String.fromCharCode(point));
      expect(shown).toBe(text);
    }),
    options,
  );
});
