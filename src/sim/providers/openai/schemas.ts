import type { Conversation } from "../../../trace/conversation";
import type { Fields } from "../../../trace/requests/lenient";
import { invalid } from "../shared/rejection";
import { eachObjectSchema, optionalProperties } from "../shared/subschemas";

export interface FunctionDefinition {
  name: string;
  description?: string | null;
  parameters?: Fields | null;
  strict?: boolean | null;
}

export interface NamedSchema {
  name: string;
  schema?: Fields;
  strict?: boolean | null;
}

export function checkFunction({ name, parameters, strict }: FunctionDefinition, param: string) {
  const fault = parameters && schemaFault(parameters, strict);
  if (!fault) return;
  const message = `Invalid schema for function '${name}': ${fault}`;
  throw invalid(message, param, "invalid_function_parameters");
}

export function checkFormat({ name, schema, strict }: NamedSchema, param: string): void {
  const fault = schema && schemaFault(schema, strict);
  if (!fault) return;
  const message = `Invalid schema for response_format '${name}': ${fault}`;
  throw invalid(message, param, "invalid_json_schema");
}

/** JSON mode has no schema, so the prompt itself must ask for JSON. */
export function mentionsJson({ system, messages }: Conversation): boolean {
  return /json/i.test(system) || messages.some(({ text }) => /json/i.test(text));
}

function schemaFault(root: Fields, strict: boolean | null | undefined): string | undefined {
  if (typeof root.type === "string" && root.type !== "object") {
    return `schema must be a JSON Schema of 'type: "object"', got 'type: "${root.type}"'.`;
  }
  if (!strict) return undefined;
  let fault: string | undefined;
  eachObjectSchema(root, (schema, path) => {
    const breach = strictBreach(schema);
    if (breach) fault ??= `In context=(${path.map((key) => `'${key}'`).join(", ")}), ${breach}`;
  });
  return fault;
}

function strictBreach(schema: Fields): string | undefined {
  if (schema.properties && schema.additionalProperties !== false) {
    return "'additionalProperties' is required to be supplied and to be false.";
  }
  const [optional] = optionalProperties(schema);
  if (optional === undefined) return undefined;
  return `'required' is required to be supplied and to be an array including every key in properties. Missing '${optional}'.`;
}
