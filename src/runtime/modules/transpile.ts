import { type Transform, transform } from "sucrase";
import { FailureError } from "../failure";
import { limitMessage, LIMITS } from "../limits";
import { closerOf, type Word, wordsOf } from "./words";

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

const VARIABLES = /^(const|let|var)$/;
const VALUES = /^(const|let|var|function|class|enum)$/;
const STATEMENT_EDGES = /^(;|const|let|var|import|export)$/;

export function syntaxError(file: string, message: string, line: number, column?: number) {
  const stack = [{ file, line, ...(column && { column }) }];
  return new FailureError({ kind: "syntax", message: `SyntaxError: ${message}`, stack });
}

function sucrase(file: string, source: string, transforms: Transform[]): string {
  try {
    return transform(source, { transforms, disableESTransforms: true, preserveDynamicImport: true })
      .code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    throw syntaxError(file, message.replace(/ \(\d+:\d+\)$/, ""), loc?.line ?? 1, loc?.column);
  }
}

/** Sucrase drops a namespace without a word, values and all. */
function refuseValueNamespaces(file: string, source: string): void {
  if (!/\b(namespace|module)\s+[\w$.]+\s*\{/.test(source)) return;
  const words = wordsOf(source);
  words.forEach(({ value, line }, at) => {
    if (!/^(namespace|module)$/.test(value) || words[at - 1]?.value === "declare") return;
    let opener = at + 2;
    while (words[opener]?.value === ".") opener += 2;
    if (words[at + 1]?.type !== "IdentifierName" || words[opener]?.value !== "{") return;
    const inside = words.slice(opener, closerOf(words, opener));
    if (inside.some((word, i) => VALUES.test(word.value) && inside[i + 1]?.value !== ":")) {
      throw syntaxError(file, "A namespace cannot hold values here. Use a plain object.", line);
    }
  });
}

/**
 * Sucrase loses `b` in `export const a = 1, b = 2`, and joins `export const { c } = d` to a line
 * before it that has no semicolon. This gives each such export a statement of its own.
 */
function separateExports(javaScript: string): string {
  const words = wordsOf(javaScript).filter(({ depth }) => depth === 0);
  let result = "";
  let copied = 0;
  let keyword: string | undefined;
  words.forEach(({ value, start }, at) => {
    const previous = words[at - 1];
    const exported = previous?.value === "export" && VARIABLES.test(value);
    if (STATEMENT_EDGES.test(value)) keyword = exported ? value : undefined;
    if (!keyword || (!exported && value !== ",")) return;
    result += `${javaScript.slice(copied, exported ? previous.start : start)};export ${keyword} `;
    if (exported) result += javaScript.slice(previous.start + "export".length, start);
    copied = start + value.length;
  });
  return result + javaScript.slice(copied);
}

function toCommonJs(file: string, source: string): { code: string; words: Word[] } {
  let code = sucrase(file, source, ["typescript", "imports"]);
  const words = wordsOf(code);
  const hasList = words.some(({ value, depth }) => depth === 0 && value === ",");
  if (!hasList && !/\bexport\s+(const|let|var)\s*[[{]/.test(source)) return { code, words };
  code = sucrase(file, separateExports(sucrase(file, source, ["typescript"])), ["imports"]);
  return { code, words: wordsOf(code) };
}

/** Turns a TypeScript module into a function body over `exports`, `require` and `$mport`. */
export function transpile(file: string, source: string): Transpiled {
  if (source.length > LIMITS.sourceCharacters) {
    const stack = [{ file, line: 1 }];
    throw new FailureError({ kind: "limit", message: limitMessage("sourceCharacters"), stack });
  }
  refuseValueNamespaces(file, source);
  const { code, words } = toCommonJs(file, source.replace(/^\uFEFF?#!/, "//"));
  const text = (at: number) => words[at]?.value ?? "";

  const imports: Import[] = [];
  const importsByVariable = new Map<string, Import>();
  const functions = new Set<string>();
  let hoisted = "";
  let rewritten = "";
  words.forEach(({ value, start, line, depth }, at) => {
    if (value === "@") throw syntaxError(file, "Decorators are not supported here.", line);
    if (text(at - 1) === ".") return;

    if (value === "import") {
      // A brace after the brackets makes it a method that is named `import`.
      const isCall = text(at + 1) === "(" && text(closerOf(words, at + 1) + 1) !== "{";
      if (isCall || text(at + 1) === ".")
        rewritten += `${code.slice(rewritten.length, start)}$mport`;
    } else if (value === "require" && text(at + 1) === "(" && /^["']/.test(text(at + 2))) {
      const found = { specifier: text(at + 2).slice(1, -1), line, names: new Set<string>() };
      imports.push(found);
      if (text(at - 3) === "var") importsByVariable.set(text(at - 2), found);
    } else if (importsByVariable.has(value)) {
      const { names } = importsByVariable.get(value)!;
      if (text(at + 1) === ".") names.add(text(at + 2));
      if (text(at - 2) === "_interopRequireDefault") names.add("default");
    } else if (depth === 0 && value === "function") {
      const isExpression = text(at - (text(at - 1) === "async" ? 2 : 1)) === "=";
      if (!isExpression) functions.add(text(at + (text(at + 1) === "*" ? 2 : 1)));
    } else if (depth === 0 && value === "exports" && functions.has(text(at + 4))) {
      // As in a real module, an exported function exists before any top-level code has run.
      if (text(at + 5) === ";") hoisted += `exports.${text(at + 2)} = ${text(at + 4)};`;
    }
  });
  return { code: `"use strict";${hoisted}${rewritten}${code.slice(rewritten.length)}`, imports };
}
