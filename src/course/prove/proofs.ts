import { allPassed } from "../../runtime/program";
import type { Sandbox } from "../../sandbox/jobs";
import { assemble, type Assembly } from "../compile/assemble";
import type { CompiledCourse } from "../compile/compiler";
import type { SandboxDraft } from "../compile/fences/sandbox-draft";
import { formatPlace, suggest, type Place, type Problem } from "../compile/problem";
import type { Source } from "../compile/source";
import { checkInFull } from "./check-in-full";
import { describeFailure, labelled, placesOf, printedLines } from "./evidence";
import { compareOutput } from "./output";

/** One job for a sandbox, which finds nothing if the lesson is as it claims. */
export type Proof = (sandbox: Sandbox) => Promise<Problem[]>;

const INTERRUPTED = 130;

const problem = (place: Place, message: string): Problem[] => [{ ...place, message }];

/** All that must hold of one example or exercise. */
export function proofsOf(draft: SandboxDraft, course: CompiledCourse): Proof[] {
  const on =
    <S extends Source>(main: S, prove: (trial: Trial<S>) => Promise<Problem[]>): Proof =>
    (sandbox) =>
      prove({ sandbox, draft, main, assembly: assemble(draft, main, course) });
  const hasChecks = draft.checks.length > 0;
  if (draft.kind === "example") {
    return [on(draft.main, runs), ...(hasChecks ? [on(draft.main, passes)] : [])];
  }

  const lacks = (role: string) => async () =>
    problem(
      draft.main.place,
      `The exercise "${draft.id}" has no ${role}. Add a "ts ${role}" fence.`,
    );
  const [first] = draft.solutions;
  return [
    ...(hasChecks
      ? [
          on(draft.main, starterFails),
          ...draft.solutions.map((solution) => on(solution, passes)),
          ...draft.mistakes.map((mistake) => on(mistake, failsItsCheck)),
        ]
      : [lacks("check")]),
    ...(first ? [] : [lacks("solution")]),
    ...(first && draft.output ? [on(first, runs)] : []),
  ];
}

interface Trial<S = Source> {
  sandbox: Sandbox;
  draft: SandboxDraft;
  /** What stands as `main.ts`. */
  main: S;
  assembly: Assembly;
}

function nameOf({ kind, id }: SandboxDraft): string {
  return kind === "example" ? "The example" : `The solution of "${id}"`;
}

async function runs({ sandbox, draft, main, assembly }: Trial): Promise<Problem[]> {
  const { failure, exitCode, trace } = await sandbox.run(assembly.program);
  const failed = failure !== undefined || (exitCode !== 0 && exitCode !== INTERRUPTED);
  const loaded = failure?.kind !== "syntax" && failure?.kind !== "import";
  if (draft.throws && !failed) {
    return problem(main.place, 'This example is marked "throws" but ends well. Remove the mark.');
  }
  if (failed && !(draft.throws && loaded)) {
    const mend = draft.kind === "example" && loaded ? ', or add "throws" if it is meant to' : "";
    const evidence = failure
      ? describeFailure(failure, trace, assembly)
      : `It exits with code ${exitCode}.\n${labelled("printed", printedLines(trace))}`;
    const place = (failure && placesOf(failure, assembly)[0]) ?? main.place;
    const subject = `${nameOf(draft)} at ${formatPlace(main.place)}`;
    return problem(place, `${subject} fails on Run. Mend it${mend}.\n${evidence}`);
  }
  return draft.output ? compareOutput(draft.output, trace) : [];
}

async function passes({ sandbox, draft, main, assembly }: Trial): Promise<Problem[]> {
  const { failure, results } = await checkInFull(sandbox, assembly.program);
  if (failure) {
    const evidence = describeFailure(failure, [], assembly);
    return problem(
      main.place,
      `${nameOf(draft)} and its checks do not load. Mend this:\n${evidence}`,
    );
  }
  if (results.length === 0) {
    const message = 'This fence holds no check. Call check("what it proves", () => { … }).';
    return problem(draft.checks[0]!.place, message);
  }
  return results.flatMap(({ name, failure, trace }) => {
    if (!failure) return [];
    const evidence = describeFailure(failure, trace, assembly);
    const message = `${nameOf(draft)} fails the check "${name}". Mend one or the other.`;
    return problem(main.place, `${message}\n${evidence}`);
  });
}

async function starterFails({ sandbox, draft, main, assembly }: Trial): Promise<Problem[]> {
  if (!allPassed(await sandbox.check(assembly.program))) return [];
  const message = `The starter of "${draft.id}" already passes every check. Remove the answer from it, or add a check.`;
  return problem(main.place, message);
}

async function failsItsCheck(trial: Trial<Source & { fails: string }>): Promise<Problem[]> {
  const { sandbox, main, assembly } = trial;
  const { failure, results } = await checkInFull(sandbox, assembly.program, main.fails);
  if (failure) {
    const evidence = describeFailure(failure, [], assembly);
    return problem(main.place, `This mistake must load to prove anything. Mend this:\n${evidence}`);
  }

  const named = results.filter(({ name }) => name.normalize() === main.fails.normalize());
  if (named.length === 0) {
    const names = results.map(({ name }) => name);
    return problem(main.place, `No check is named "${main.fails}". ${suggest(main.fails, names)}`);
  }
  // The watchdog ends the whole job, so the checks after that one never ran.
  const cutOff = results.findIndex(({ failure }) => failure?.kind === "watchdog");
  const failed = results.filter(({ failure }, index) => failure && (cutOff < 0 || index <= cutOff));
  if (named.some((result) => failed.includes(result))) return [];

  const verdict = named[0]!.failure ? "never reaches" : "passes";
  const mend =
    failed.length > 0
      ? `It fails ${failed.map(({ name }) => `"${name}"`).join(", ")}: name one of those, or`
      : "It passes every check: remove it if it is right after all, or";
  const message = `This mistake ${verdict} the check "${main.fails}". ${mend} make the check catch it.`;
  return problem(main.place, message);
}
