// What the page that packs a take-home project and the runner inside that project agree on.

/** The program's working directory. */
export const SCRATCH = "scratch";
/** Within it, copies of the files that runs have replaced or removed. */
export const BEFORE = ".before";
export const SCRATCH_LIMITS = { entries: 5000, megabytes: 50 };

/** Lines typed for the program before the learner's own. */
export const INPUT_FILE = "input.txt";

export const RUNNER_FOLDER = "runner";
export const RUNNER_ENTRY = `${RUNNER_FOLDER}/start.js`;
export const SANDBOX_FILE = `${RUNNER_FOLDER}/sandbox.json`;

/** What `SANDBOX_FILE` holds. */
export interface HomeSandbox {
  setup: string[];
  models?: unknown;
}

export const KIT_ASSET = "home/kit.json";

/** What `KIT_ASSET` holds. */
export interface Kit {
  /** The asset behind each file of the runner, by its path in the project. */
  files: Record<string, string>;
  /** Of the packages that the sandbox offers, and of the tools that the README names. */
  versions: Record<string, string>;
}
