import { expect, test } from "vitest";
import { compileFiles, shortProblems, writeFiles } from "../test-course";
import { Compiler } from "./compiler";

const SETTINGS = "id: a\ntitle: C#\nmodels:\n  tiny:\n    like: claude-haiku-4-5\n";
const LESSON = "---\ntitle: Zoë # a comment\nsummary: Short.\n---\n\nText.\n";

test.each([
  ["with Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["by Notepad, with a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["with spaces at the ends of lines", (text) => text.replaceAll("\n", " \n")],
  ["from a web page", (text) => text.replaceAll(": ", ":\u00a0").replaceAll("  ", "\u00a0 ")],
])("settings and front matter are read when saved %s", (_, save) => {
  const { compiled, course, problems } = compileFiles({
    "course.yaml": save(SETTINGS),
    "a.md": save(LESSON),
  });
  expect(problems).toEqual([]);
  expect(compiled.settings.models).toEqual({ tiny: { like: "claude-haiku-4-5" } });
  expect(course).toMatchObject({
    title: "C#",
    lessons: [{ title: "Zoë", summary: "Short." }],
  });
});

test.each(["Course.yml", "course.YAML.txt"])("%s is not passed over in silence", (name) => {
  const folder = writeFiles({ [name]: SETTINGS, "a.md": LESSON });
  expect(shortProblems(new Compiler(folder).compile().problems, folder)).toEqual([
    `${name}:1: Rename this file to course.yaml.`,
  ]);
});
