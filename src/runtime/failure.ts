import { inspect } from "node-inspect-extracted";
import { framesOf } from "./globals/stacks";
import type { Failure } from "./program";

/**
 * Thrown to unwind code whose run is already over. Catching it changes nothing. It is not made with
 * `new`: to give it a stack, the engine would parse the whole runner a second time.
 */
export const HALT: Error = Object.freeze(
  Object.create(Error.prototype, { message: { value: "The program has ended." } }),
);

/** A failure that is not the program's own exception, such as an unknown import. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

const described = new WeakMap<object, Failure>();

/** Says how to report an error, should it end the run. */
export function describe(error: object, failure: Failure): void {
  described.set(error, failure);
}

const MOST_CHARACTERS = 4000;

export function clip(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS)}… (${text.length - MOST_CHARACTERS} more characters)`;
}

function headline(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return inspect(error);
  // Subclasses, the SDKs' among them, often leave `name` as "Error".
  const name = error.name === "Error" ? error.constructor.name || "Error" : error.name;
  const cause = error.cause !== undefined && depth < 3 ? headline(error.cause, depth + 1) : "";
  return `${name}: ${error.message}${cause && `\nCaused by ${cause}`}`;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  const known = described.get(error as object);
  if (known) return known;
  const message = clip(error instanceof Error ? headline(error) : `Thrown: ${headline(error)}`);
  const asserted = error instanceof Error && error.name === "AssertionError";
  return { kind: asserted ? "assertion" : "error", message, stack: framesOf(error) };
}
