import { expect, test } from "vitest";
import { scaffoldCourse } from "../scaffold";
import { fence, shortProblems, writeFiles } from "../test-course";
import { proveCourse, UnknownSelection } from "./prove-course";

async function prove(files, only?) {
  const folder = writeFiles(files);
  return shortProblems((await proveCourse(folder, { only })).problems, folder);
}

const n = (value) => `export const n: number = ${value};`;
/** Twelve lines. */
const exercise = (id, starter = n(0)) =>
  fence(`ts starter id=${id}`, starter) +
  fence(
    "ts check",
    `import { check, expect } from "harness-school";
import { n } from "./main";

check("is positive", () => expect(n).toBeGreaterThan(0));
check("is one", () => { console.log("n is", n); expect(n, "count again").toBe(1); });`,
  );
const right = fence("ts solution", n(1));

test("a new course is sound, and is never written over other work", async () => {
  const folder = writeFiles({ ".git/HEAD": "" });
  scaffoldCourse(folder);
  expect(await proveCourse(folder)).toEqual({
    lessons: 2,
    examples: 1,
    exercises: 1,
    problems: [],
  });
  expect(() => scaffoldCourse(folder)).toThrow("not an empty folder");
});

test("finds every false claim, each on its line", async () => {
  const problems = await prove({
    "01.md": exercise("a", n(1)) + right,
    "02.md": exercise("b") + fence("ts solution", n(2)),
    "03.md": exercise("c") + right + fence('ts mistake fails="is positive"', n(2)),
    "04.md": exercise("d") + right + fence('ts mistake fails="is on"', n(2)),
    "05.md": exercise("e") + right + fence('ts mistake fails="is one"', "export const n = ;"),
    "06.md": fence("ts starter id=f"),
    "07.md": fence("ts run throws", "1;"),
    "08.md": fence("ts run", 'import "#lib/bad";'),
    "09.md": fence("ts run", 'console.log("a\\nb");') + fence("text output", "a\nc"),
    "10.md": fence("ts run src=_typed.ts"),
    "11.md": fence("ts run", "process.exit(3);"),
    "12.md": fence("ts run", "1;") + fence("ts check", "1;"),
    "_lib/bad.ts": '\nthrow new Error("boom");',
    "_lib/unused.ts": "export const a: string = 1;",
    "_typed.ts": "\n\nconst a: string = 1;",
  });
  expect(problems).toEqual(
    [
      /^_lib.bad.ts:2: The example at 08.md:1 fails on Run.*boom/s,
      /^_lib.unused.ts:1: Type error/,
      /^_typed.ts:3: Type error/,
      /^01.md:1: The starter of "a" already passes/,
      /^02.md:13: .*"is one".*count again.*expected: 1.*actual: +2.*02.md:10.*printed: n is 2/s,
      /^03.md:17: This mistake passes the check "is positive". It fails "is one"/,
      /^04.md:17: No check is named "is on". Did you mean "is one"/,
      /^05.md:17: This mistake must load.*05.md:18/s,
      /^06.md:1: .*has no check/,
      /^06.md:1: .*has no solution/,
      /^07.md:1: .*marked "throws" but ends well/,
      /^09.md:7: .*expected: "c".*actual: "b"/s,
      /^11.md:1: .*exits with code 3/s,
      /^12.md:5: This fence holds no check/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("accepts what the format allows", async () => {
  const chat = `import { createInterface } from "node:readline/promises";
const lines = createInterface({ input: process.stdin, output: process.stdout });
for (;;) console.log("Hi", await lines.question("Name? "));`;
  const problems = await prove({
    "a.md":
      exercise("a", "export const n: string = 0;") +
      right +
      fence('diff mistake fails="is one"', `-${n(1)}\n+export const n: string = 2;`) +
      fence("ts run throws", 'console.log("first"); throw new Error("meant");') +
      fence("text output", "first") +
      fence("ts run", chat) +
      fence("text input", "Ann") +
      fence("text output", "Name?\nHi Ann\nName?"),
  });
  expect(problems).toEqual([]);
});

test("--only proves one lesson or exercise, whatever is wrong elsewhere", async () => {
  const files = {
    "1-good.md": `[Bad](2-bad.md#x)\n${exercise("a")}${right}`,
    "2-bad.md": "```ts run",
    "3-mixed.md": exercise("b") + right + exercise("c"),
  };
  expect(await prove(files, "good")).toEqual([]);
  expect(await prove(files, "b")).toEqual([]);
  expect(await prove(files, "c")).toEqual([expect.stringContaining('"c" has no solution')]);
  await expect(prove(files, "missing")).rejects.toThrow(UnknownSelection);
});
