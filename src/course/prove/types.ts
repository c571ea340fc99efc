import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { assemble } from "../compile/assemble";
import type { CompiledCourse } from "../compile/compiler";
import type { SandboxDraft } from "../compile/fences/sandbox-draft";
import { formatPlace, type Problem } from "../compile/problem";
import type { Source } from "../compile/source";
import type { FileSet, TypeProblem } from "../compile/typecheck";
import { distPath } from "../dist";

interface Subject {
  sources: Map<string, Source>;
  report: string[];
  /** A solution after the first. */
  variant?: Source;
}

/** Type-checks all code but starters and mistakes. With `whole`, shared files that nothing uses too. */
export async function findTypeErrors(
  sandboxes: SandboxDraft[],
  course: CompiledCourse,
  whole: boolean,
): Promise<Problem[]> {
  const subjects: Subject[] = sandboxes.flatMap((draft) =>
    (draft.kind === "example" ? [draft.main] : draft.solutions).map((main, index) => {
      const { sources } = assemble(draft, main, course);
      return { sources, report: [...sources.keys()], variant: index > 0 ? main : undefined };
    }),
  );
  if (whole) {
    const { files } = course.library;
    const used = new Set(subjects.flatMap(({ report }) => report));
    subjects.push({ sources: files, report: [...files.keys()].filter((name) => !used.has(name)) });
  }

  const workerData: FileSet[] = subjects.map(({ sources, report }) => ({
    files: Object.fromEntries([...sources].map(([name, { text }]) => [name, text])),
    report,
  }));
  const worker = new Worker(distPath("cli", "type-worker.js"), { workerData });
  const [found] = (await once(worker, "message")) as [TypeProblem[]];

  const seen = new Set<string>();
  return found.flatMap(({ set, file, line, message }) => {
    const { sources, variant } = subjects[set]!;
    const place = sources.get(file)!.locate(line);
    const key = `${formatPlace(place)} ${message}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const cause = variant ? ` (with the solution at ${formatPlace(variant.place)})` : "";
    return [{ ...place, message: `Type error${cause}: ${message}` }];
  });
}
