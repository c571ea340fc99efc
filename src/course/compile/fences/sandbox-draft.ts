import { posix } from "node:path";
import { LIB_FOLDER, MAIN } from "../../../runtime/program";
import { attempt, formatPlace, Slip, type Problem } from "../problem";
import type { Source } from "../source";
import { applyDiff } from "./patch";
import type { Fence } from "./read-fences";

/** A sandbox as the author wrote it, with the parts that are never shipped. */
export interface SandboxDraft {
  kind: "example" | "exercise";
  id: string;
  main: Source;
  throws: boolean;
  files: Map<string, Source & { hidden: boolean }>;
  setup: Source[];
  checks: Source[];
  input: string[];
  output?: Source;
  hints: Source[];
  solutions: Source[];
  mistakes: (Source & { fails: string })[];
  /** A slip cost it code, so running it would only find that slip again. */
  damaged: boolean;
}

/** Makes one sandbox of the fence that opens it and those that follow. */
export function draftSandbox(
  id: string,
  opener: Fence,
  fences: Fence[],
  problems: Problem[],
): SandboxDraft {
  const draft: SandboxDraft = {
    kind: opener.role === "starter" ? "exercise" : "example",
    id,
    main: opener.source,
    throws: opener.flags.has("throws"),
    files: new Map(),
    setup: [],
    checks: [],
    input: [],
    hints: [],
    solutions: [],
    mistakes: [],
    damaged: false,
  };
  if (draft.kind === "exercise" && !opener.values.has("id")) {
    const message = 'An exercise needs an id to save work under. Write "ts starter id=some-name".';
    problems.push({ ...opener.source.place, message });
  }
  const base = fences.find(({ role }) => role === "solution");
  for (const fence of fences) {
    if (base?.broken && fence.language === "diff") continue;
    const added = !fence.broken && attempt(problems, () => (add(draft, fence, base), true));
    if (!added && fence.role !== "hint" && fence.role !== "mistake") draft.damaged = true;
  }
  return draft;
}

function add(draft: SandboxDraft, fence: Fence, base: Fence | undefined): void {
  const { source } = fence;
  switch (fence.role) {
    case "file":
      draft.files.set(fileName(draft, fence), { ...source, hidden: fence.flags.has("hidden") });
      break;
    case "setup":
      draft.setup.push(source);
      break;
    case "check":
      draft.checks.push(source);
      break;
    case "hint":
      draft.hints.push(source);
      break;
    case "input":
      if (source.text !== "") draft.input = draft.input.concat(source.text.split("\n"));
      break;
    case "output":
      if (draft.output) {
        const first = formatPlace(draft.output.place);
        throw new Slip(source.place, `This sandbox has its output at ${first}. Join the two.`);
      }
      draft.output = source;
      break;
    case "solution":
      draft.solutions.push(answer(draft, fence, base));
      break;
    case "mistake": {
      const fails = fence.values.get("fails");
      if (!fails) {
        throw new Slip(source.place, 'A mistake names the check it fails. Add fails="CHECK NAME".');
      }
      draft.mistakes.push({ ...answer(draft, fence, base), fails });
    }
  }
}

function answer(draft: SandboxDraft, fence: Fence, base: Fence | undefined): Source {
  const { place } = fence.source;
  if (draft.kind === "example") {
    throw new Slip(
      place,
      `A ${fence.role} belongs to an exercise, but this follows the example at ${formatPlace(draft.main.place)}. Move it, or make that "ts starter id=some-name".`,
    );
  }
  if (fence.language !== "diff") return fence.source;
  if (!base || base.language === "diff") {
    throw new Slip(place, 'A diff edits the first solution. Write that in full, as "ts solution".');
  }
  return applyDiff(base.source, fence.source);
}

function fileName(draft: SandboxDraft, { values, source: { place } }: Fence): string {
  const name = posix.normalize(values.get("file")!.replaceAll("\\", "/")).normalize();
  if (!/[^/]\.ts$/.test(name) || /^(\/|\.\.\/)/.test(name)) {
    throw new Slip(place, `"${name}" cannot name a file here. Use a name such as tools.ts.`);
  }
  if (name === MAIN || name.startsWith(LIB_FOLDER)) {
    const owner = name === MAIN ? "the run or starter fence" : "the course's shared files";
    throw new Slip(place, `The name ${name} is kept for ${owner}. Choose another.`);
  }
  const taken = draft.files.get(name);
  if (taken) {
    throw new Slip(place, `This sandbox has a ${name} at ${formatPlace(taken.place)}. Rename one.`);
  }
  return name;
}
