import type { Code, Html, Nodes, Paragraph, Root } from "mdast";
import { visit } from "unist-util-visit";
import { attempt, Slip, type Problem } from "../problem";
import { innerSource, pathFrom, type Reader, type Source } from "../source";
import { guessInfo, parseInfo, ROLE_NAMES, type Info } from "./info";

export interface Fence extends Info {
  source: Source;
  /** Its opening line has a slip, and `role` is a guess. */
  broken?: boolean;
}

/** A line meant to open a fence with a role. Code in a sentence closes its marker again. */
const ROLE_OPENING = new RegExp(
  `^[\\s>]*(\`{2,}|~{2,}|'{3,}|´{3,})(?![\`~'´])(?!.*\\1)\\s*\\w+\\s+(${ROLE_NAMES.join("|")})\\b`,
  "i",
);

const STRAY_ADVICE = {
  code: "it is indented too far. Take the spaces away",
  html: "it is inside HTML. Put an empty line before it",
  paragraph:
    "its opening line is malformed. Start it with three backticks, or with ~~~ if the line holds a backtick",
};

/** Reads each fence of a document.  */
export function readFences(
  tree: Root,
  source: Source,
  reader: Reader,
  problems: Problem[],
): Map<Code, Fence> {
  const fences = new Map<Code, Fence>();
  visit(tree, (node) => {
    if (node.type !== "code" && node.type !== "html" && node.type !== "paragraph") return;
    const lines = source.text
      .slice(node.position?.start.offset, node.position?.end.offset)
      .split("\n");
    const [, marker, info = ""] = /^(`{3,}|~{3,})(.*)/s.exec(lines[0] ?? "") ?? [];
    if (node.type !== "code" || !marker) return findStrayFence(node, lines, source, problems);

    // Past an unclosed fence prose and code change places, so nothing more is worth reporting.
    requireClosed(node, marker, lines, source);
    const body = innerSource(source, lineOf(node), node.value);
    const fence = attempt(problems, () => withContent(parseInfo(info, body.place), body, reader));
    fences.set(node, fence ?? { ...guessInfo(info), source: body, broken: true });
  });
  return fences;
}

export function lineOf(node: Pick<Nodes, "position">): number {
  return node.position?.start.line ?? 1;
}

function requireClosed(node: Code, marker: string, lines: string[], source: Source): void {
  const place = source.locate(lineOf(node));
  const body = node.value.split("\n");
  const opening = new RegExp(`^ {0,3}${marker}+\\s*[a-z]`, "i");
  const swallowed = body.findIndex((line) => opening.test(line));
  if (swallowed !== -1) {
    const { line } = source.locate(lineOf(node) + 1 + swallowed);
    throw new Slip(
      place,
      `This fence is not closed before the one on line ${line}. Close it with ${marker}, or, to hold a fence inside it, open and close it with ${marker}${marker[0]}.`,
    );
  }
  const closing = new RegExp(`^[\\s>]*${marker}+\\s*$`);
  const bodyLines = node.value === "" ? 0 : body.length;
  if (lines.length < bodyLines + 2 || !closing.test(lines.at(-1) ?? "")) {
    throw new Slip(
      place,
      `This fence is never closed. End it with ${marker} on a line of its own, and indent all its lines at least as far as the first.`,
    );
  }
}

function findStrayFence(
  node: Code | Html | Paragraph,
  lines: string[],
  source: Source,
  problems: Problem[],
): void {
  if (node.type === "html" && /^\s*<(!--|pre\b)/.test(node.value)) return;
  const index = lines.findIndex((line) => ROLE_OPENING.test(line));
  if (index === -1) return;
  problems.push({
    ...source.locate(lineOf(node) + index),
    message: `This is not read as a fence because ${STRAY_ADVICE[node.type]}.`,
  });
}

function withContent(info: Info, body: Source, reader: Reader): Fence {
  const src = info.values.get("src");
  if (src === undefined) return { ...info, source: body };
  if (body.text.trim() !== "") {
    throw new Slip(body.place, "This fence has both src= and text of its own. Keep one.");
  }
  const file = reader.text(pathFrom(body.place.file, src), body.place);
  return { ...info, source: { ...file, text: file.text.replace(/\n$/, ""), place: body.place } };
}
