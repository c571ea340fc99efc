import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { hasGauntlet } from "../../runtime/gauntlet/outcome";
import { createNodeSandbox } from "../../sandbox/node/sandbox";
import { assemble } from "../compile/assemble";
import { Compiler, sandboxesOf, type CompiledCourse } from "../compile/compiler";
import type { SandboxDraft } from "../compile/fences/sandbox-draft";
import { listLessons } from "../compile/outline";
import { suggest, tidyProblems, type Problem } from "../compile/problem";
import { proofsOf } from "./proofs";
import { findTypeErrors } from "./types";

/** Each job may take a gigabyte before it is stopped. */
const MOST_JOBS = 8;

export interface ProveOptions {
  /** A lesson's slug or a sandbox's id. */
  only?: string;
  onProgress?(done: number, total: number): void;
}

export interface Verdict {
  lessons: number;
  examples: number;
  exercises: number;
  problems: Problem[];
}

export class UnknownSelection extends Error {}

export async function proveCourse(folder: string, options: ProveOptions = {}): Promise<Verdict> {
  const compiler = new Compiler(folder);
  const { course, sandboxes } =
    options.only === undefined ? everything(compiler.compile()) : select(compiler, options.only);
  const sound = sandboxes.filter(({ damaged }) => !damaged);
  // Gauntlets take longest. Left to the end, they would run while the other cores sat idle.
  const long = sound.filter((draft) => hasGauntlet(assemble(draft, draft.main, course).program));
  const proofs = [...new Set([...long, ...sound])].flatMap((draft) => proofsOf(draft, course));

  const sandbox = createNodeSandbox();
  const inTurn = pLimit(Math.min(availableParallelism(), MOST_JOBS));
  let done = 0;
  const found = await Promise.all([
    findTypeErrors(sound, course, options.only === undefined),
    ...proofs.map(async (prove) => {
      const problems = await inTurn(prove, sandbox);
      options.onProgress?.(++done, proofs.length);
      return problems;
    }),
  ]).finally(() => sandbox.close());

  const examples = sandboxes.filter(({ kind }) => kind === "example").length;
  return {
    lessons: course.lessons.length,
    examples,
    exercises: sandboxes.length - examples,
    problems: tidyProblems([...course.problems, ...found.flat()]),
  };
}

function everything(course: CompiledCourse): { course: CompiledCourse; sandboxes: SandboxDraft[] } {
  return { course, sandboxes: sandboxesOf(course) };
}

/** Compiles as little as it can, so that one lesson is proved quickly whatever state the rest is in. */
function select(compiler: Compiler, written: string) {
  const only = written.normalize();
  const slugs = listLessons(compiler.folder).map(({ slug }) => slug);
  if (slugs.includes(only)) {
    return everything(compiler.compile({ select: ({ slug }) => slug === only }));
  }

  const mentions = (path: string) => readFileSync(path, "utf8").normalize().includes(only);
  const likely = compiler.compile({
    select: ({ slug, path }) => only.startsWith(`${slug}:`) || mentions(path),
  });
  const owners = likely.lessons.filter(({ widgets }) => widgets.some(({ id }) => id === only));
  if (owners.length > 0) {
    const course = compiler.compile({
      select: ({ path }) => owners.some((owner) => owner.path === path),
    });
    return { course, sandboxes: sandboxesOf(course).filter(({ id }) => id === only) };
  }
  // A slip may be what hides it.
  if (likely.problems.some(({ minor }) => !minor)) return { course: likely, sandboxes: [] };

  const ids = sandboxesOf(compiler.compile()).map(({ id }) => id);
  throw new UnknownSelection(
    `No lesson or exercise is called "${only}". ${suggest(only, [...slugs, ...ids])}`,
  );
}
