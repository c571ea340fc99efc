import { slug as slugify } from "github-slugger";
import type { Root, RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { MAIN } from "../../../runtime/program";
import type { Code, Quiz } from "../../course";
import { fingerprint } from "../fingerprint";
import { attempt, type Place } from "../problem";
import type { Prose } from "../prose/prose";
import { widgetSlot } from "../prose/sanitize";
import type { Source } from "../source";
import { compileQuiz } from "./quiz";
import type { Fence } from "./read-fences";
import { draftSandbox, type SandboxDraft } from "./sandbox-draft";

export type CompiledSandbox = SandboxDraft & { tabs: Code[]; hintsHtml: string[] };
export type Widget = (CompiledSandbox | Quiz) & { place: Place };

/** A fence that stands in the page, and those that belong to it. */
interface Group {
  id: string;
  opener: Fence;
  fences: Fence[];
}

const NOTHING: RootContent = { type: "text", value: "" };

/** Takes the fences that have a role out of a lesson, and leaves a slot for each widget. */
export function extractWidgets(tree: Root, source: Source, prose: Prose): Widget[] {
  const { problems, slug } = prose.context;
  const fences = prose.readFences(tree, source);
  const groups: Group[] = [];
  const counts = new Map<string, number>();
  let heading = "";
  let open: Fence[] | undefined;

  // Work is saved under these ids too, so they must outlast edits elsewhere in the lesson.
  function madeUpId({ role, source }: Fence): string {
    const hash = fingerprint(source.text.replace(/\s+/g, " ").trim());
    const stem = role === "quiz" ? `quiz-${hash}` : `${heading}example`;
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    return `${slug}:${stem}${count > 1 ? `-${count}` : ""}`;
  }

  visit(tree, (node, index = 0, parent) => {
    if (node.type === "heading" && node.depth > 1) heading = `${slugify(toString(node))}:`;
    if (node.type !== "code" || !parent) return;
    const fence = fences.get(node);

    if (!fence?.role) return;

    const siblings: RootContent[] = parent.children;
    siblings[index] = NOTHING;
    if (fence.role === "run" || fence.role === "starter" || fence.role === "quiz") {
      const id = fence.values.get("id")?.normalize() ?? madeUpId(fence);
      const group = { id, opener: fence, fences: [] };
      if (fence.role !== "quiz") open = group.fences;
      if (fence.broken) return;
      siblings[index] = widgetSlot(groups.length);
      groups.push(group);
    } else if (open) {
      open.push(fence);
    } else if (!fence.broken) {
      const message = `This "${fence.role}" fence has no sandbox to belong to. Put it after a "ts run" or "ts starter" fence.`;
      problems.push({ ...fence.source.place, message });
    }
  });

  return groups.map((group) => ({
    ...compileGroup(group, prose),
    place: group.opener.source.place,
  }));
}

function compileGroup({ id, opener, fences }: Group, prose: Prose): CompiledSandbox | Quiz {
  const { problems, highlight } = prose.context;
  if (opener.role === "quiz") {
    const quiz = attempt(problems, () => compileQuiz(id, opener.source, prose));
    return quiz ?? { kind: "quiz", id, question: "", options: [] };
  }

  const draft = draftSandbox(id, opener, fences, problems);
  const shown = [...draft.files].filter(([, { hidden }]) => !hidden);
  return {
    ...draft,
    tabs: [[MAIN, draft.main] as const, ...shown].map(([name, { text }]) => ({
      name,
      text,
      html: highlight(text, "ts"),
    })),
    hintsHtml: draft.hints.map(
      (hint) => attempt(problems, () => prose.renderNested(prose.parseNested(hint), hint)) ?? "",
    ),
  };
}
