import type { Trace } from "../../trace/events";
import type { Problem } from "../compile/problem";
import type { Source } from "../compile/source";
import { labelled, printedLines } from "./evidence";

/** Editors trim the ends of lines and files, so an author cannot be held to them. */
function trimmed(text: string): string[] {
  const whole = text.trimEnd();
  return whole === "" ? [] : whole.split("\n").map((line) => line.trimEnd());
}

/** Holds a run to its `text output` fence. */
export function compareOutput(output: Source, trace: Trace): Problem[] {
  const expected = trimmed(output.text);
  const actual = trimmed(printedLines(trace).join("\n"));
  // Piped, as under `run`, no typed line ends a prompt's line. That form is right too.
  const piped = trimmed(trace.map((event) => (event.type === "output" ? event.text : "")).join(""));
  if ([actual, piped].some((lines) => lines.join("\n") === expected.join("\n"))) return [];

  const differing = expected.findIndex((line, index) => line !== actual[index]);
  const index = differing === -1 ? expected.length : differing;
  const quote = (line?: string) => (line === undefined ? "nothing more" : JSON.stringify(line));
  const message = [
    `Run prints something else on line ${index + 1} of the output. Mend the code, or put what it prints in the "text output" fence.`,
    labelled("expected", [quote(expected[index])]),
    labelled("actual", [quote(actual[index])]),
    actual.length > 0 && labelled("printed", actual),
  ];
  const place =
    expected.length > 0 ? output.locate(Math.min(index + 1, expected.length)) : output.place;
  return [{ ...place, message: message.filter(Boolean).join("\n") }];
}
