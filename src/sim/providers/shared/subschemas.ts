import { fieldsOf, isFields, type Fields } from "../../../trace/requests/lenient";

const BY_NAME = ["properties", "$defs", "definitions"];
const BY_INDEX = ["anyOf", "allOf", "oneOf"];

/** Visits every schema of type object within a JSON Schema, with the keys that lead to it. */
export function eachObjectSchema(
  schema: unknown,
  visit: (schema: Fields, path: string[]) => void,
  path: string[] = [],
): void {
  if (!isFields(schema)) return;
  if (schema.type === "object") visit(schema, path);
  for (const keyword of [...BY_NAME, ...BY_INDEX]) {
    const inner = schema[keyword];
    for (const [key, each] of Object.entries(Array.isArray(inner) ? inner : fieldsOf(inner))) {
      eachObjectSchema(each, visit, [...path, keyword, key]);
    }
  }
  if (schema.items) eachObjectSchema(schema.items, visit, [...path, "items"]);
}

export function optionalProperties(schema: Fields): string[] {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  return Object.keys(fieldsOf(schema.properties)).filter((name) => !required.has(name));
}
