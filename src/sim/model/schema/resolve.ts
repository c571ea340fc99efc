import { fieldsOf, isFields, listOf, type Fields } from "../../../trace/requests/lenient";

/** What a local `$ref` points to; an empty schema where it points nowhere. */
export function lookUp(root: Fields, ref: string): Fields {
  let target: unknown = ref.startsWith("#") ? root : undefined;
  for (const part of ref.split("/", 32).slice(1)) {
    const key = part.replaceAll("%20", " ").replaceAll("~1", "/").replaceAll("~0", "~");
    const holder = Object(target) as Fields;
    target = Object.hasOwn(holder, key) ? holder[key] : undefined;
  }
  return fieldsOf(target);
}

/** One schema that demands all that these two do. */
export function merge(first: Fields, second: Fields): Fields {
  const merged = { ...first, ...second };
  for (const [key, b] of Object.entries(second)) {
    const a = Object.hasOwn(first, key) ? first[key] : undefined;
    if (a === undefined) continue;
    if (key === "required" || key === "allOf") merged[key] = [...listOf(a), ...listOf(b)];
    else if (key === "items") merged[key] = { allOf: [a, b] };
    else if (key === "properties") merged[key] = mergeProperties(fieldsOf(a), fieldsOf(b));
    else if (key === "enum" || key === "type") {
      const allowed = new Set<unknown>([a].flat());
      const common = [b].flat().filter((option) => allowed.has(option));
      merged[key] = common.length > 0 || key === "enum" ? common : "integer";
    } else if (typeof a === "number" && typeof b === "number") {
      merged[key] = /min/i.test(key) ? Math.max(a, b) : /max/i.test(key) ? Math.min(a, b) : a * b;
    }
  }
  return merged;
}

function mergeProperties(first: Fields, second: Fields): Fields {
  const both = Object.entries(second).map(([name, schema]) => [
    name,
    Object.hasOwn(first, name) ? { allOf: [first[name], schema] } : schema,
  ]);
  return { ...first, ...Object.fromEntries(both) };
}

/** The types that a schema allows, guessed from its keywords where it names none. */
export function typesOf(schema: Fields): unknown[] {
  if (schema.type) return [schema.type].flat();
  if (isFields(schema.properties) || schema.required) return ["object"];
  if (schema.items || schema.prefixItems || schema.minItems) return ["array"];
  return [(schema.minimum ?? schema.maximum) === undefined ? "string" : "number"];
}
