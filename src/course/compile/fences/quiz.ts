import type { ListItem, RootContent } from "mdast";
import type { Quiz } from "../../course";
import { Slip } from "../problem";
import type { Prose } from "../prose/prose";
import type { Source } from "../source";
import { lineOf } from "./read-fences";

const isTask = (item: ListItem) => typeof item.checked === "boolean";

export function compileQuiz(id: string, source: Source, prose: Prose): Quiz {
  const nodes = prose.parseNested(source).children;
  // Links and footnotes may be defined anywhere, and every part needs them.
  const definitions = nodes.filter(({ type }) => /^(footnoteD|d)efinition$/.test(type));
  const blocks = nodes.filter((node) => !definitions.includes(node));
  const render = (children: RootContent[], inline = false) =>
    prose.renderNested({ type: "root", children: [...children, ...definitions] }, source, inline);

  const start = blocks.findIndex((node) => node.type === "list" && node.children.some(isTask));
  if (start < 1) {
    throw new Slip(
      source.place,
      'A quiz is a question, then its options: "- [x] right" and "- [ ] wrong", one a line.',
    );
  }
  const items = blocks.slice(start).flatMap((node) => {
    const stray = node.type === "list" ? node.children.find((item) => !isTask(item)) : node;
    if (node.type === "list" && !stray) return node.children;
    throw new Slip(
      source.locate(lineOf(stray ?? node)),
      'This is not an option. Start an option with "- [ ] " or "- [x] ", and indent a bullet under it to explain it.',
    );
  });
  if (items.length < 2) throw new Slip(source.place, "This quiz has one option. Add another.");
  if (!items.some(({ checked }) => checked)) {
    throw new Slip(source.place, 'No option of this quiz is right. Mark one with "- [x]".');
  }

  return {
    kind: "quiz",
    id,
    question: render(blocks.slice(0, start)),
    options: items.map(({ checked, children }) => {
      const text = children.filter(({ type }) => type !== "list");
      const bullets = children.flatMap((child) => (child.type === "list" ? child.children : []));
      return {
        text: render(text, true),
        right: checked === true,
        explanation: render(
          bullets.flatMap((bullet) => bullet.children),
          true,
        ),
      };
    }),
  };
}
