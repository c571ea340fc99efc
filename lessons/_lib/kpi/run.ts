import type { Outcome } from "../core-loop";
import type { Move } from "../stand-in";
import type { Kpi } from "./company";

/** One thing that the harness did, written down by the harness. */
export type Step =
  ({ type: "read" } & Kpi) | { type: "blocked"; metric: string };

/** All that a verifier has to go on. */
export interface Run {
  status: Outcome["status"] | "blocked";
  answer: string;
  trace: Step[];
}

/** A stand-in's move that asks for one metric. */
export function asksFor(metric: string): Move {
  return { name: "get_kpi", input: { metric } };
}

/** The numbers in a text, written as 1840 or as 1,840. "Q3" holds none. */
export function numbersIn(text: string): number[] {
  const found = text.match(/\b\d+(,\d{3})*(\.\d+)?\b/g) ?? [];
  return found.map((number) => Number(number.replaceAll(",", "")));
}
