import { MAIN, type Program } from "../runtime/program";
import type { Trace } from "../trace/events";

export interface Parts extends Partial<Pick<Program, "files" | "input" | "exercise">> {
  setup?: string;
  check?: string;
}

/** For tests: a program whose setup and check need no import line of their own. */
export function programOf(main: string, { setup, check, files, ...rest }: Parts = {}): Program {
  const api = 'import { check, expect, sim } from "harness-school";';
  return {
    files: {
      [MAIN]: main,
      ...files,
      ...(setup && { "setup.ts": api + setup }),
      ...(check && { "check.ts": api + check }),
    },
    setup: setup ? ["setup.ts"] : [],
    checks: check ? ["check.ts"] : [],
    input: [],
    exercise: false,
    ...rest,
  };
}

export function printed(trace: Trace): string {
  return trace.map((event) => (event.type === "output" ? event.text : "")).join("");
}
