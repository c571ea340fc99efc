import type { SandboxSpec } from "../../course/course";
import { MAIN } from "../../runtime/program";
import { setupFor, type Conditions } from "./conditions";

const SETUP = "setup.ts";

/** The setup file gets a tab, to show what the controls stand for. */
export function specFor(id: string, starter: string, conditions: Conditions): SandboxSpec {
  const files = { [MAIN]: starter, [SETUP]: setupFor(conditions) };
  return {
    kind: "example",
    id,
    program: { files, setup: [SETUP], checks: [], input: [], exercise: false },
    tabs: Object.entries(files).map(([name, text]) => ({ name, text })),
    hints: [],
  };
}
