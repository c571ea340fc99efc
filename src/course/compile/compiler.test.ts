import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileFiles, fence, writeFiles } from "../test-course";
import { Compiler } from "./compiler";

const starter = fence("ts starter id=one", "export const n = 0;");
const solution = fence("ts solution", "const a = 1;\n\nconst b = 2;\nconst a = 1;\nconst c = 3;");
const lessonOf = (text, others = {}) => compileFiles({ "a.md": text, ...others });

describe("the outline", () => {
  test("orders lessons naturally, and names them and their chapters", () => {
    const { course, problems } = compileFiles({
      "README.md": "# Welcome\n\nHello.",
      "10-last.md": "---\ntitle: 1.10\nsummary: The end\n---\n# Other",
      "2-basics/README.md": "# The basics",
      "2-basics/1.2 - Größe 日本.MD": "Setext\n===",
      "3-more_things/04-429-errors.md": "No heading.",
      "_draft.md": "",
      ".hidden/x.md": "",
      "node_modules/x/y.md": "",
    });
    expect(problems).toEqual([]);
    expect(course.html).toBe("<p>Hello.</p>");
    expect(course.lessons).toMatchObject([
      { slug: "Größe 日本", title: "Setext", chapter: "The basics" },
      { slug: "429-errors", title: "429 errors", chapter: "More things" },
      { slug: "last", title: "1.10", summary: "The end", chapter: "" },
    ]);
  });

  test("survives a symbolic link to its own folder", () => {
    const folder = writeFiles({ "a.md": "# A" });
    symlinkSync(folder, join(folder, "again"), "junction");
    expect(new Compiler(folder).compile().lessons).toHaveLength(1);
  });

  test("compiles again only what has changed", () => {
    const folder = writeFiles({ "a.md": fence("ts run src=x.ts"), "b.md": "# B", "x.ts": "1" });
    const compiler = new Compiler(folder);
    const [, before] = compiler.compile().lessons;
    renameSync(join(writeFiles({ "x.ts": "2" }), "x.ts"), join(folder, "x.ts"));
    const [changed, after] = compiler.compile().lessons;
    expect(changed.widgets[0].main.text).toBe("2");
    expect(after.widgets).toBe(before.widgets);
  });
});

describe("a sandbox", () => {
  const whole =
    starter +
    fence("ts file=check.ts", "shown") +
    fence("ts file=./deep/secret.ts hidden", "secret") +
    fence("md quiz", "Why?\n\n- [ ] no\n- [x] *yes*\n  - Because.") +
    fence("ts setup", "arrange") +
    fence("text input", "one\n\nthree") +
    fence("text output", "EXPECTED") +
    fence("ts check", "assert") +
    fence("md hint", "A **hint**.") +
    fence("ts solution src=answer.ts") +
    fence("ts solution", "SECOND") +
    fence('ts mistake fails="x"', "WRONG");
  const files = { "a.md": whole, "answer.ts": "\ufeffANSWER\r\n" };

  test("gathers every role, across a quiz", () => {
    const { lessons, problems, assets } = compileFiles(files);
    expect(problems).toEqual([]);
    expect(lessons[0].html).toMatch(
      /^<div data-widget="0"><\/div>\s*<div data-widget="1"><\/div>$/,
    );
    expect(lessons[0].widgets).toMatchObject([
      {
        id: "one",
        program: {
          files: { "check.ts": "shown", "deep/secret.ts": "secret", "check-2.ts": "assert" },
          setup: ["setup.ts"],
          checks: ["check-2.ts"],
          input: ["one", "", "three"],
          exercise: true,
        },
        tabs: [{ name: "main.ts" }, { name: "check.ts" }],
        hints: ["<p>A <strong>hint</strong>.</p>"],
        solution: "ANSWER",
      },
      {
        question: "<p>Why?</p>",
        options: [
          { text: "no", right: false, explanation: "" },
          { text: "<em>yes</em>", right: true, explanation: "Because." },
        ],
      },
    ]);
    expect(JSON.stringify(assets)).not.toMatch(/EXPECTED|SECOND|WRONG/);
  });

  test("leaves out solutions, and the shared files that only they reach", () => {
    const course = {
      "a.md":
        "Use `#lib/named`. Your answer becomes `#lib/answer`.\n\n" +
        fence("ts starter id=x", 'import "#lib/used.js";') +
        fence("ts solution src=_lib/answer.ts"),
      "_lib/used.ts": 'import "./deep/more";',
      "_lib/deep/more.ts": "",
      "_lib/named.ts": "",
      "_lib/unused.ts": "",
      "_lib/answer.ts": 'import "#lib/part"; // ANSWER',
      "_lib/part.ts": "// ANSWER too",
    };
    const names = ({ lessons }) => Object.keys(lessons[0].widgets[0].program.files).join(" ");
    const [full, assessed] = [compileFiles(course), compileFiles(course, false)];
    expect(names(assessed)).toBe("main.ts _lib/deep/more.ts _lib/named.ts _lib/used.ts");
    expect(names(full)).toContain("_lib/part.ts");
    expect(JSON.stringify(assessed.assets)).not.toContain("ANSWER");
    expect(assessed.course).toEqual(full.course);
  });

  test("changes its revision with its checks alone", () => {
    const revision = (text, lib = "") =>
      lessonOf(text, { "_lib/x.ts": lib }).course.lessons[0].revisions.one;
    const check = fence("ts check", 'import "#lib/x";');
    const first = revision(starter + check);
    expect(revision(`Prose.\n\n${starter.replace("0", "1")}${check}${solution}`)).toBe(first);
    expect(revision(starter + check.replace(";", "; more"))).not.toBe(first);
    expect(revision(starter + check, "changed")).not.toBe(first);
  });

  test("keeps an example's id when another is added under an earlier heading", () => {
    const ids = (text) => lessonOf(text).lessons[0].widgets.map(({ id }) => id);
    const later = `## Later\n${fence("ts run", "2")}`;
    expect(ids(`# A\n${fence("ts run", "1")}${later}`)[1]).toBe(ids(`# A\n${later}`)[0]);
  });

  test.each([
    ["-const b = 2;\n+B\n+BB", "const a = 1;\n\nB\nBB\nconst a = 1;\nconst c = 3;"],
    [" const a = 1;\n\n-const b = 2;", "const a = 1;\n\nconst a = 1;\nconst c = 3;"],
    ["-const b = 2;\n@@\n const c = 3;\n+D", "const a = 1;\n\nconst a = 1;\nconst c = 3;\nD"],
    ["-const c = 3;\n\n-const b = 2;", "const a = 1;\n\nconst a = 1;"],
    ["--- a\n+++ b\n@@ -1 +1 @@\n-const c = 3;", "const a = 1;\n\nconst b = 2;\nconst a = 1;"],
  ])("applies the diff %j", (diff, text) => {
    const { compiled, problems } = lessonOf(starter + solution + fence("diff solution", diff));
    expect(problems).toEqual([]);
    expect(compiled.lessons[0].widgets[0].solutions[1].text).toBe(text);
  });
});

describe("a slip is reported once, with its line and its mend", () => {
  const check = fence("ts check");
  test.each([
    [fence("ts strater id=a") + check, /^a.md:1: Unknown role "strater". Did you mean "starter"/],
    [starter + fence("ts soluton", "a") + fence("diff solution", "-a"), /^a.md:5: .*"solution"/],
    [fence("ts starter di=a") + check, /^a.md:1: .*takes no "di="/],
    [fence("ts run throw"), /^a.md:1: .*Did you mean "throws"/],
    [fence("ts starter"), /^a.md:1: An exercise needs an id/],
    [fence("ts id=a"), /^a.md:1: "id" needs a role/],
    [fence("js run"), /^a.md:1: .*Write "ts run"/],
    [fence("ts-run"), /^a.md:1: .*"ts run"/],
    [fence("quiz"), /^a.md:1: .*"md quiz"/],
    [fence("ts run setup"), /^a.md:1: A fence has one role/],
    [starter + fence("ts fiel=x.ts"), /^a.md:5: .*Did you mean "file"/],
    [starter + fence("ts file=main.ts"), /^a.md:5: The name main.ts is kept/],
    [starter + fence("ts file=../x.ts"), /^a.md:5: .*cannot name a file/],
    [starter + fence("ts mistake"), /^a.md:5: .*fails="CHECK NAME"/],
    [starter + fence("ts mistake fails=two words"), /^a.md:5: .*needs quotes/],
    [starter + fence('ts mistake fails="open'), /^a.md:5: .*never closed/],
    [starter + starter, /^a.md:5: The id "one" is already used at a.md:1/],
    [`Text\n\n${check}`, /^a.md:3: .*no sandbox/],
    [fence("ts run") + solution, /^a.md:5: A solution belongs to an exercise/],
    [fence("ts run src=gone.ts"), /^a.md:1: There is no file gone.ts/],
    [fence("ts run src=a.md", "text"), /^a.md:1: .*both src= and text/],
    ["\n```ts run\n1", /^a.md:2: This fence is never closed/],
    ["```ts run", /^a.md:1: This fence is never closed/],
    ["- ```ts run\n  1\n2\n", /^a.md:1: This fence is never closed/],
    [`\`\`\`ts run\n1\n\n${check}`, /^a.md:1: .*not closed before the one on line 4/],
    [starter + fence("md hint", fence("ts", "1")), /^a.md:5: .*open and close it with ````/],
    ["    ```ts run\n    1\n    ```", /^a.md:1: .*indented too far/],
    ["<details>\n```ts run\n1\n```", /^a.md:2: .*inside HTML/],
    ["``ts run\n1\n``", /^a.md:1: .*three backticks/],
    [starter + solution + fence("diff solution", "-const a = 1;"), /^a.md:14: .*in 2 places/],
    [starter + solution + fence("diff solution", "- const b = 2;"), /^a.md:14: .*"-const b = 2;"/],
    [starter + solution + fence("diff solution", "-const b"), /^a.md:14: This line is not in/],
    [starter + solution + fence("diff solution", "const b = 2;"), /^a.md:14: Each line of a diff/],
    [starter + fence("diff solution", "-a"), /^a.md:5: A diff edits the first solution/],
    [fence("md quiz", "Q\n\n- [ ] a\n- [ ] b"), /^a.md:1: No option of this quiz is right/],
    [fence("md quiz", "Q\n\n- [x] a\n- why\n- [ ] b"), /^a.md:5: This is not an option/],
    ["---\ntitle: a: b\n---", /^a.md:2: This is not valid YAML/],
    ["---\nsummary: x\ntitel: a\n---", /^a.md:3: .*Did you mean "title"/],
    ["---\ntitle: [a]\n---", /^a.md:2: This value must be text/],
    ["---\ntitle: Using #lib\n---", /^a.md:2: YAML drops what follows " #"/],
    ["---\ntitle: a\n\n# A", /^a.md:1: The front matter is never closed/],
    [`---\ntitle: a\n---\n\n- item\n\n  ${check.replaceAll("\n", "\n  ")}`, /^a.md:7: /],
    [Buffer.from("ok\nGr\xf6\xdfe", "latin1"), /^a.md:2: This file is not UTF-8/],
    ["x".repeat(3e6), /^a.md:1: .*over the limit of 2 MB/],
  ])("%#", (text, problem) => {
    expect(lessonOf(text).problems).toEqual([expect.stringMatching(problem)]);
  });

  test.each([
    [{ "1-x.md": "", "b/2-x.md": "" }, /^b.2-x.md:1: .*slug "x" is repeated.*1-x.md/],
    [{ "1-settings.md": "" }, /^1-settings.md:1: .*own settings page/],
    [{ "course.yaml": "id: a\nid: b" }, /^course.yaml:2: This is not valid YAML/],
    [{ "course.yaml": "id:a" }, /^course.yaml:1: .*a colon and a space/],
    [{ "course.yaml": "id: a\nlang: English" }, /^course.yaml:2: .*not a language tag/],
    [{ "course.yaml": "models:\n  gpt-5.5:\n    maxOutput: x" }, /^course.yaml:3: .*maxOutput/],
    [{ "README.md": fence("ts run") }, /^README.md:1: A README is not a lesson/],
  ])("%j", (files, problem) => {
    expect(lessonOf("", files).problems).toEqual([expect.stringMatching(problem)]);
  });

  test.each([
    fence("python title='x.py' {1,3}", "1"),
    fence("console", "$ ls"),
    `\`${fence("md", fence("ts run", "1")).trim()}\``,
    "`ts run` opens one, as does\n```ts starter``` too.",
    `<!--\n${fence("ts run")}-->`,
  ])("but %j is no slip", (text) => {
    const { problems, lessons } = lessonOf(text);
    expect([problems, lessons[0].widgets]).toEqual([[], []]);
  });
});

describe("prose", () => {
  const others = { "ch/2-b é.md": "# B\n## Größe?", "ch/p i.png": "PNG", "data.csv": "1,2" };
  const htmlOf = (text) => {
    const { lessons, problems } = lessonOf(text, others);
    expect(problems).toEqual([]);
    return lessons[0].html;
  };

  test.each([
    ["[x](<ch/2-b é.md#größe>)", 'href="#/b%20%C3%A9/gr%C3%B6%C3%9Fe"'],
    ["[x](ch/)", 'href="#/b%20%C3%A9"'],
    ["[x](#/playground)", 'href="#/playground"'],
    ["# A\n## H\n## H\n[x](#h-1)", 'href="#/a/h-1"'],
    ['<a name="spot"></a>[x](#spot)', 'id="user-content-spot"'],
    ["a[^n]\n\n[^n]: note", 'href="#/a/fn-n"'],
    ["[x](data.csv)", 'base64,MSwy" download="data.csv"'],
    ["![x](./ch/p%20i.png)", 'src="data:image/png;base64,UE5H"'],
    ['<img src="/ch/p i.png" width="9">', 'src="data:image/png;base64,UE5H" width="9"'],
    ["> [!WARNING]  \n> Hot", '"alert alert-warning"><p class="alert-title">Warning</p>\n<p>\nHot'],
    ["|a|\n|-|\n|1|", '<div class="table" tabindex="0"><table>'],
    ["| | A |\n|-|-|\n| Size | 1 |", '<th scope="row">Size</th>'],
    [fence("ts src=data.csv"), 'translate="no" tabindex="0"><code translate="no">1,2</code>'],
  ])("%j", (text, html) => expect(htmlOf(text)).toContain(html));

  test.each([
    ["[x](ch/3-b%20é.md)", /no lesson ch.3-b é.md. Did you mean ch.2-b é.md/],
    ["[x](<ch/2-b é.md#grösse>)", /no heading #grösse/],
    ["[x](#/gone)", /no lesson has the slug "gone"/],
    ["[x](../secret.txt)", /outside the course/],
    ["![x](gone.png)", /no file gone.png/],
    ["![x](https://example.com/a.png)", /would not load offline/],
  ])("finds that %j is broken, without stopping a build", (text, message) => {
    const { compiled, problems, lessons } = lessonOf(`Line one\nand ${text}`, others);
    expect(problems).toEqual([expect.stringMatching(message)]);
    expect(compiled.problems).toMatchObject([{ line: 2, minor: true }]);
    expect(lessons[0].html).not.toContain("example.com");
  });

  test("runs no script and cannot pose as a widget", () => {
    const hostile =
      '<script>a()</script><b onclick="a()">b</b><iframe src="x"></iframe><style>p{}</style>\n' +
      '<div data-widget="7" id="asset:runner.js"></div>\n\n[x](javascript:a())\n';
    const { lessons } = lessonOf(hostile + starter + fence("md hint", hostile));
    for (const html of [lessons[0].html, lessons[0].widgets[0].hints[0]]) {
      expect(html).toContain("<b>b</b>");
      expect(html).not.toMatch(/a\(\)|iframe|p\{\}|data-widget="7"|id="asset/);
    }
  });

  test("is searched by heading", () => {
    const { assets } = lessonOf(`# A\nTop.\n## Two\nOne\n*two*.\n\n${starter}${solution}`);
    expect(JSON.parse(assets["search.json"])).toEqual([
      { slug: "a", id: "", heading: "", text: "Top." },
      { slug: "a", id: "two", heading: "Two", text: "One two." },
    ]);
  });
});
