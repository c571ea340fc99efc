import type { Step } from "../step";
import { gatherTypes, writeBundle } from "../type-bundle";

const COURSE_API = "src/runtime/course-api.ts";

export default {
  name: "course-types",
  inputs: [
    COURSE_API,
    "src/runtime/gauntlet/author-api.ts",
    "src/{trace,rules,sim}",
    "scripts/type-bundle.ts",
    "src/course/type-library.ts",
  ],
  async run() {
    writeBundle("harness-school", gatherTypes({ "harness-school": COURSE_API }));
  },
} satisfies Step;
