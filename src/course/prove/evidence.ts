import type { Failure } from "../../runtime/program";
import { Seen } from "../../runtime/world/seen";
import type { Trace } from "../../trace/events";
import type { Assembly } from "../compile/assemble";
import { formatPlace, type Place } from "../compile/problem";

const SHOWN_LINES = 20;
const SHOWN_WIDTH = 400;

/** The lines that a run printed, as `sim.output` has them. */
export function printedLines(trace: Trace): string[] {
  const seen = new Seen(() => 0);
  for (const event of trace) if (event.type === "output" || event.type === "input") seen.add(event);
  return seen.output;
}

/** A failure's stack, in the author's files. */
export function placesOf({ stack }: Failure, { sources }: Assembly): Place[] {
  return stack.flatMap(({ file, line }) => sources.get(file)?.locate(line) ?? []);
}

/** A label and its lines; of many lines, the last. */
export function labelled(label: string, lines: string[]): string {
  const shown = lines
    .slice(-SHOWN_LINES)
    .map((line) => (line.length > SHOWN_WIDTH ? `${line.slice(0, SHOWN_WIDTH)}…` : line));
  if (lines.length === 1) return `${label}: ${shown[0]}`;
  const note =
    lines.length > shown.length ? ` (the last ${SHOWN_LINES} of ${lines.length} lines)` : "";
  return [`${label}${note}:`, ...shown].join("\n  ");
}

/** All that an author needs to see why something failed, without opening a browser. */
export function describeFailure(failure: Failure, trace: Trace, assembly: Assembly): string {
  const { message, advice, expected, actual } = failure;
  const places = new Set(placesOf(failure, assembly).slice(0, 5).map(formatPlace));
  const printed = printedLines(trace);
  return [
    message,
    advice,
    expected !== undefined && `expected: ${expected}`,
    actual !== undefined && `actual:   ${actual}`,
    places.size > 0 && `at ${[...places].join(", called from ")}`,
    printed.length > 0 && labelled("printed", printed),
  ]
    .filter(Boolean)
    .join("\n");
}
