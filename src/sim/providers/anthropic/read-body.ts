import { isFields } from "../../../trace/requests/lenient";
import { invalid, notSimulated } from "../shared/rejection";
import { MAX_DEPTH, type JsonType, type Problem, type Shape } from "../shared/shape";

const TYPE_NAMES: Partial<Record<JsonType, string>> = { array: "list", object: "dictionary" };

/** Parses a body and checks its shape, or refuses it in Anthropic's words. */
export function readBody<Body>(text: string, shape: Shape): Body {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    // The engine's own message differs between browsers, and a trace must not.
    throw invalid("The request body is not valid JSON.");
  }
  if (!isFields(body)) throw invalid("The request body must be a JSON object.");
  const problem = shape(body);
  if (problem) throw invalid(`${pathOf(problem)}: ${describe(problem)}`);
  return body as Body;
}

/** A block's type is part of its path, but a message's role is not. */
function pathOf(problem: Problem): string {
  if (problem.kind === "tag" && problem.key === "role") return "messages";
  const { path } = problem;
  const steps = path[0] === "messages" ? path.filter((_, index) => index !== 2) : path;
  return steps.map((step) => (typeof step === "object" ? step.variant : step)).join(".");
}

function describe(problem: Problem): string {
  const quoted = (choices: readonly string[]) => choices.map((choice) => `'${choice}'`).join(", ");
  switch (problem.kind) {
    case "missing":
      return "Field required";
    case "extra":
      return "Extra inputs are not permitted";
    case "empty":
      return "List should have at least 1 item";
    case "deep":
      return `Input is nested more than ${MAX_DEPTH} levels deep`;
    case "type": {
      const last = problem.path.at(-1);
      if (
        last === "input_schema" ||
        (problem.path[0] === "messages" && problem.path.length === 2)
      ) {
        return "Input does not match the expected shape.";
      }
      const type = problem.expected.at(-1)!;
      return `Input should be a valid ${TYPE_NAMES[type] ?? type}`;
    }
    case "choice":
      return `Input should be ${quoted(problem.choices).replace(/, (?=[^,]*$)/, " or ")}`;
    case "tag":
      return problem.key === "role"
        ? `Unexpected role "${problem.value}". Allowed roles are "user", "assistant" or "system"`
        : `Input tag '${problem.value}' found using 'type' does not match any of the expected tags: ${quoted(problem.choices)}`;
    case "range":
      return problem.max === Infinity
        ? `Input should be greater than or equal to ${problem.min}`
        : `range: ${problem.min}..${problem.max}`;
    case "pattern":
      return `String should match pattern '${problem.pattern.source}'`;
    case "unsimulated":
      return notSimulated(problem.what);
  }
}
