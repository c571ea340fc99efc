import { MAIN, type Program } from "../../runtime/program";
import type { CompiledCourse } from "./compiler";
import type { SandboxDraft } from "./fences/sandbox-draft";
import type { Source } from "./source";

export interface Assembly {
  program: Program;
  /** Where each of the program's files was written. */
  sources: Map<string, Source>;
}

/** Puts a sandbox's code together around one `main.ts`. `extras` names more shared files. */
export function assemble(
  draft: SandboxDraft,
  main: Source,
  { library, settings }: Pick<CompiledCourse, "library" | "settings">,
  extras: string[] = [],
): Assembly {
  const sources = new Map<string, Source>([[MAIN, main], ...draft.files]);
  const addAs = (stem: string) => (source: Source) => {
    let name = `${stem}.ts`;
    for (let count = 2; sources.has(name); count++) name = `${stem}-${count}.ts`;
    sources.set(name, source);
    return name;
  };
  const setup = draft.setup.map(addAs("setup"));
  const checks = draft.checks.map(addAs("check"));

  const named = [...sources].flatMap(([name, { text }]) => library.namedIn(text, name));
  for (const [name, source] of library.reach([...named, ...extras])) sources.set(name, source);

  const files = Object.fromEntries([...sources].map(([name, { text }]) => [name, text]));
  const exercise = draft.kind === "exercise";
  return {
    program: { files, setup, checks, input: draft.input, exercise, models: settings.models },
    sources,
  };
}
