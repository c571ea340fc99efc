import tokenize from "js-tokens";
import { transform } from "sucrase";
import { FailureError } from "../failure";
import { limitMessage, LIMITS } from "../limits";

export interface Import {
  specifier: string;
  line: number;
  /** The exports that the importer uses by name. */
  names: Set<string>;
}

export interface Transpiled {
  /** The body of an async function, with every line where it was in the source. */
  code: string;
  imports: Import[];
}

interface Word {
  value: string;
  type: string;
  start: number;
  line: number;
}

const SKIPPED = /^(WhiteSpace|LineTerminatorSequence|\w+Comment)$/;
const VALUE_KEYWORDS = ["const", "let", "var", "function", "class", "enum"];

export function syntaxError(file: string, message: string, line: number, column?: number) {
  const stack = [{ file, line, ...(column && { column }) }];
  return new FailureError({ kind: "syntax", message: `SyntaxError: ${message}`, stack });
}

/** The code's tokens, less space and comments. A search of the text would also hit strings. */
function wordsOf(code: string): Word[] {
  const words: Word[] = [];
  let start = 0;
  let line = 1;
  for (const { type, value } of tokenize(code)) {
    if (!SKIPPED.test(type)) words.push({ type, value, start, line });
    start += value.length;
    for (let i = value.indexOf("\n"); i >= 0; i = value.indexOf("\n", i + 1)) line++;
  }
  return words;
}

/** Sucrase drops a namespace without a word, values and all. */
function refuseValueNamespaces(file: string, source: string): void {
  if (!/\b(namespace|module)\s+[\w$.]+\s*\{/.test(source)) return;
  const words = wordsOf(source);
  words.forEach(({ value, line }, at) => {
    const opens = /^(namespace|module)$/.test(value) && words[at + 1]?.type === "IdentifierName";
    if (!opens || words[at - 1]?.value === "declare" || !/^[{.]$/.test(words[at + 2]?.value ?? ""))
      return;
    for (let depth = 0, i = at + 2; i < words.length; i++) {
      const word = words[i]!.value;
      if (word === "{") depth++;
      if (word === "}" && --depth === 0) return;
      if (VALUE_KEYWORDS.includes(word) && words[i + 1]?.type === "IdentifierName") {
        throw syntaxError(file, "A namespace cannot hold values here. Use a plain object.", line);
      }
    }
  });
}

function stripTypes(file: string, source: string): string {
  try {
    return transform(source, {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
      preserveDynamicImport: true,
    }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    throw syntaxError(file, message.replace(/ \(\d+:\d+\)$/, ""), loc?.line ?? 1, loc?.column);
  }
}

/** Turns a TypeScript module into a function body over `exports`, `require` and `$mport`. */
export function transpile(file: string, source: string): Transpiled {
  if (source.length > LIMITS.sourceCharacters) {
    const stack = [{ file, line: 1 }];
    throw new FailureError({ kind: "limit", message: limitMessage("sourceCharacters"), stack });
  }
  refuseValueNamespaces(file, source);
  const stripped = stripTypes(file, source.replace(/^\uFEFF?#!/, "//"));
  const words = wordsOf(stripped);
  const text = (at: number) => words[at]?.value;

  const imports: Import[] = [];
  const importsByVariable = new Map<string | undefined, Import>();
  const functions = new Set<string | undefined>();
  let hoisted = "";
  let code = "";
  let depth = 0;
  words.forEach(({ value, start, line }, at) => {
    if (value === "@") throw syntaxError(file, "Decorators are not supported here.", line);
    if (value === "{") depth++;
    if (value === "}") depth--;
    if (text(at - 1) === ".") return;

    if (value === "import" && (text(at + 1) === "." || isCall(words, at))) {
      code += `${stripped.slice(code.length, start)}$mport`;
    } else if (value === "require" && text(at + 1) === "(" && /^["']/.test(text(at + 2) ?? "")) {
      const found = { specifier: text(at + 2)!.slice(1, -1), line, names: new Set<string>() };
      imports.push(found);
      if (text(at - 3) === "var") importsByVariable.set(text(at - 2), found);
    } else if (importsByVariable.has(value)) {
      const { names } = importsByVariable.get(value)!;
      if (text(at + 1) === ".") names.add(text(at + 2)!);
      if (text(at - 2) === "_interopRequireDefault") names.add("default");
    } else if (
      depth === 0 &&
      value === "function" &&
      text(at - (text(at - 1) === "async" ? 2 : 1)) !== "="
    ) {
      functions.add(text(at + (text(at + 1) === "*" ? 2 : 1)));
    } else if (
      depth === 0 &&
      value === "exports" &&
      text(at + 5) === ";" &&
      functions.has(text(at + 4))
    ) {
      // As in a real module, an exported function exists before any top-level code has run.
      hoisted += `exports.${text(at + 2)} = ${text(at + 4)};`;
    }
  });
  return { code: `"use strict";${hoisted}${code}${stripped.slice(code.length)}`, imports };
}

/** Tells `import(x)` from a method that is named `import`. */
function isCall(words: Word[], at: number): boolean {
  if (words[at + 1]?.value !== "(") return false;
  for (let depth = 0, i = at + 1; i < words.length; i++) {
    if (words[i]!.value === "(") depth++;
    if (words[i]!.value === ")" && --depth === 0) return words[i + 1]?.value !== "{";
  }
  return false;
}
