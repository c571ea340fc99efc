import { isFields, jsonOrText, type Fields } from "../../../trace/requests/lenient";
import { invalid, notSimulated, type Rejection } from "../shared/rejection";
import { MAX_DEPTH, type Problem, type Shape, type Step } from "../shared/shape";

export function parseBody(text: string): Fields {
  const body = jsonOrText(text);
  if (isFields(body)) return body;
  throw invalid(
    "We could not parse the JSON body of your request. (HINT: This likely means you aren't using your HTTP library correctly. The OpenAI API expects a JSON payload, but what was sent was not valid JSON.)",
  );
}

/** Checks a body's shape, or refuses it in OpenAI's words. */
export function shaped<Body>(body: Fields, shape: Shape): Body {
  const problem = shape(body);
  if (problem) throw rejectionOf(problem);
  return body as Body;
}

function paramOf(path: Step[]): string {
  const steps = path.map((step) => {
    if (typeof step === "object") return "";
    return typeof step === "number" ? `[${step}]` : `.${step}`;
  });
  return steps.join("").slice(1);
}

function rejectionOf(problem: Problem): Rejection {
  const param = paramOf(problem.kind === "tag" ? [...problem.path, problem.key] : problem.path);
  const [code, message] = describe(problem, `'${param}'`);
  return invalid(message, param, code);
}

function describe(problem: Problem, param: string): [code: string, message: string] {
  const { value } = problem;
  switch (problem.kind) {
    case "missing":
      return ["missing_required_parameter", `Missing required parameter: ${param}.`];
    case "extra":
      return ["unknown_parameter", `Unknown parameter: ${param}.`];
    case "empty":
      return [
        "empty_array",
        `Invalid ${param}: empty array. Expected an array with minimum length 1, but got an empty array instead.`,
      ];
    case "deep":
      return ["invalid_value", `Invalid ${param}: nested more than ${MAX_DEPTH} levels deep.`];
    case "type":
      return wrongType(param, problem.expected, value);
    case "choice":
    case "tag": {
      if (typeof value !== "string") return wrongType(param, ["string"], value);
      const choices = problem.choices.map((choice) => `'${choice}'`);
      const last =
        choices.length > 1 ? `${choices.length > 2 ? "," : ""} and ${choices.pop()}` : "";
      return [
        "invalid_value",
        `Invalid value: '${value}'. Supported values are: ${choices.join(", ")}${last}.`,
      ];
    }
    case "range": {
      const type = problem.isInteger ? "integer" : "decimal";
      const [code, words, bound] =
        (value as number) < problem.min
          ? ["below_min", "below minimum", `>= ${problem.min}`]
          : ["above_max", "above maximum", `<= ${problem.max}`];
      return [
        `${type}_${code}_value`,
        `Invalid ${param}: ${type} ${words} value. Expected a value ${bound}, but got ${value} instead.`,
      ];
    }
    case "pattern":
      return [
        "invalid_value",
        `Invalid ${param}: string does not match pattern. Expected a string that matches the pattern '${problem.pattern.source}'.`,
      ];
    case "unsimulated":
      return ["not_simulated", notSimulated(problem.what)];
  }
}

function wrongType(param: string, expected: string[], value: unknown): [string, string] {
  const wanted = expected.map(withArticle).join(" or ");
  const got = value === null ? "null" : withArticle(typeOf(value));
  return ["invalid_type", `Invalid type for ${param}: expected ${wanted}, but got ${got} instead.`];
}

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function withArticle(type: string): string {
  return `${/^[aio]/.test(type) ? "an" : "a"} ${type === "number" ? "decimal" : type}`;
}
