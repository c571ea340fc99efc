import type { Answer } from "../answer-call";
import { fileTools } from "../file-tools";
import type { Tool } from "../tools";
import { testTool } from "./report";

export const SYSTEM = [
  "You mend small JavaScript projects.",
  "Read a file before you edit it, and make the smallest change that works.",
  "The tests are right, and are read-only.",
].join("\n");

/** List, read, edit and write files, and run the tests, all inside `root`. */
export function codingTools(root: string): Tool[] {
  return [...fileTools(root), testTool(root)];
}

/** Prints each call as it is answered. */
export function showCalls(answer: Answer): Answer {
  return async (call, tools) => {
    const result = await answer(call, tools);
    const [gist] = result.content.split("\n");
    console.log(`${call.name}(${call.input.path ?? ""}): ${gist}`);
    return result;
  };
}
