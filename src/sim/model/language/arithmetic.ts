import { COUNT, numberOf } from "./words";

const NUMBER = "(-?\\d{1,20}(?:\\.\\d{1,15})?)";
const spoken = (source: string) => new RegExp(source.replaceAll("#", NUMBER), "g");

const REWRITES: [RegExp, string][] = [
  [/\d{4}-\d\d-\d\d|(?<=\d),(?=\d{3}\b)|[$€£]/g, ""],
  [spoken("(?:add|sum of|sum) #, # and #"), "$1 + $2 + $3"],
  [spoken("(?:add|sum of|sum) # (?:and|to) #"), "$1 + $2"],
  [spoken("subtract # from #"), "$2 - $1"],
  [spoken("difference between # and #"), "$1 - $2"],
  [spoken("(?:multiply|product of) # (?:and|by|with) #"), "$1 * $2"],
  [spoken("divide # by #"), "$1 / $2"],
  [spoken("# ?(?:%|percent) of #"), "$1 / 100 * $2"],
  [spoken("(?:square root of |sqrt ?\\(?)#\\)?"), "$1 ^ 0.5"],
  [/\bplus\b/g, "+"],
  [/\bminus\b|−/g, "-"],
  [/\btimes\b|\bmultiplied by\b|×|(?<=\d ?)x(?= ?\d)/g, "*"],
  [/\bdivided by\b|÷/g, "/"],
  [/\bto the power of\b|\*\*/g, "^"],
  [/\bmod(?:ulo)?\b/g, "%"],
  [/\bsquared\b/g, "^ 2"],
  [/\bcubed\b/g, "^ 3"],
];

const MAY_BE_SUM =
  /[\d)] ?[-+*/^%x×÷−]|\b(?:plus|minus|times|divided?|multipl|sum|add|subtract|difference|product|square|sqrt|cubed|power|percent|mod)/i;
const NUMBER_WORD = new RegExp(`\\b(?!\\d)${COUNT}\\b`, "g");
const SYMBOLS = /(?<![\w./-])[-(\d][-+*/^%()\d. ]{2,200}(?![\w-])/g;

export const OPERATIONS = new Map(
  Object.entries({ "+": "add", "-": "subtract", "*": "multiply", "/": "divide" }),
);

export interface Sum {
  expression: string;
  value: number;
}

/** The sums that a text spells out, in symbols or in words. */
export function sumsIn(text: string): Sum[] {
  if (!MAY_BE_SUM.test(text)) return [];
  let symbols = text.toLowerCase().replace(NUMBER_WORD, (word) => String(numberOf(word)));
  for (const [words, symbol] of REWRITES) symbols = symbols.replace(words, symbol);
  return (symbols.match(SYMBOLS) ?? []).flatMap((run) => {
    const expression = run.replace(/[. ]+$/, "");
    const isRange = /^\d+(?:-\d+)+$/.test(expression) && !/what|calc|compute|=|^\d/.test(symbols);
    const value = /[\d)] ?[-+*/^%]/.test(expression) && !isRange ? evaluate(expression) : undefined;
    return value === undefined ? [] : [{ expression, value: Number(value.toPrecision(15)) }];
  });
}

const OPERATORS: Record<string, [rank: number, apply: (a: number, b: number) => number]> = {
  "+": [1, (a, b) => a + b],
  "-": [1, (a, b) => a - b],
  "*": [2, (a, b) => a * b],
  "/": [2, (a, b) => a / b],
  "%": [2, (a, b) => a % b],
  "^": [3, (a, b) => a ** b],
};

function evaluate(expression: string): number | undefined {
  const tokens = (expression.match(/[\d.]+|\S/g) ?? []).reverse();
  let wellFormed = true;

  function operand(): number {
    const token = tokens.pop();
    if (token === "-") return -from(3);
    const value = token === "(" ? from(1) : Number(token);
    if (token === "(" ? tokens.pop() !== ")" : Number.isNaN(value)) wellFormed = false;
    return value;
  }

  function from(lowestRank: number): number {
    let value = operand();
    for (;;) {
      const [rank, apply] = OPERATORS[tokens.at(-1) ?? ""] ?? [0];
      if (!apply || rank < lowestRank) return value;
      value = apply(value, from(tokens.pop() === "^" ? rank : rank + 1));
    }
  }

  const value = from(1);
  return wellFormed && tokens.length === 0 ? value : undefined;
}
