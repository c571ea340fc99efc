import path from "node:path";
import type { Answer } from "../answer-call";
import { errorFor } from "../tools";

const WRITERS = ["edit_file", "write_file"];

/** Refuses calls that would change the `test` folder of `root`. */
export function protectTests(root: string, answer: Answer): Answer {
  return async (call, tools) => {
    const full = path.resolve(root, String(call.input.path));
    const [folder] = path.relative(root, full).split(path.sep);
    // On macOS and Windows, Test and test are one folder.
    if (WRITERS.includes(call.name) && folder.toLowerCase() === "test") {
      return errorFor(call, "Error: the tests are read-only. Mend the code.");
    }
    return answer(call, tools);
  };
}
