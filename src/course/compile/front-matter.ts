import { attempt, Slip, type Problem } from "./problem";
import { innerSource, type Source } from "./source";
import { readFields, textField } from "./yaml-fields";

export interface FrontMatter {
  title?: string;
  summary?: string;
  body: Source;
}

export function splitFrontMatter(source: Source, problems: Problem[]): FrontMatter {
  const lines = source.text.split("\n").map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== "");
  if (lines[first] !== "---") return { body: source };

  const last = lines.findIndex((line, index) => index > first && /^(---|\.\.\.)$/.test(line));
  if (last === -1) {
    // A page may also open with a horizontal rule.
    if (!/^\w+\s*:/.test(lines[first + 1] ?? "")) return { body: source };
    throw new Slip(source.locate(first + 1), "The front matter is never closed. End it with ---.");
  }

  const yaml = innerSource(source, first + 1, lines.slice(first + 1, last).join("\n"));
  const fields = attempt(problems, () => readFields(yaml, ["title", "summary"], problems)) ?? {};
  // Cut from the original: spaces at the end of a line mean something in markdown.
  const rest = source.text.split("\n").slice(last + 1);
  return {
    title: textField(fields.title, problems),
    summary: textField(fields.summary, problems),
    body: innerSource(source, last + 1, rest.join("\n")),
  };
}
