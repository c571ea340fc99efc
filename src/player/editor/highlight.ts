import jsTokens, { type Token } from "js-tokens";

/** The page's CSS variable for each colour, shared with the code that the build highlights. */
export const COLOURS = {
  plain: "--text",
  comment: "--hl-comment",
  keyword: "--hl-keyword",
  string: "--hl-string",
  constant: "--hl-constant",
  call: "--hl-function",
  type: "--hl-variable",
};

export type Colour = keyof typeof COLOURS;

export interface Span {
  text: string;
  colour: Colour;
}

/** Longer lines are data, not code to read. */
const LONGEST_LINE = 5000;

const words = (list: string) => new Set(list.split(/\s+/));
const KEYWORDS = words(`abstract as async await break case catch class const continue declare
  default delete do else enum export extends finally for from function if implements import in
  instanceof interface keyof let new of private protected public readonly return satisfies static
  switch throw try type typeof var void while yield`);
const CONSTANTS = words(`any bigint boolean false Infinity NaN never null number object string
  super this true undefined unknown`);
const OPENERS: Partial<Record<Token["type"], string>> = {
  MultiLineComment: "/* ",
  NoSubstitutionTemplate: "` ",
  TemplateTail: "` ",
};

function colourOfName(name: string, before: string, after: string): Colour {
  const member = before === "." || before === "?.";
  if (!member && KEYWORDS.has(name) && !/^\??:/.test(after)) return "keyword";
  if (!member && CONSTANTS.has(name)) return "constant";
  if (/^(<[^()]*>)?\(/.test(after)) return "call";
  if (before === "const" || /^[A-Z][A-Z\d_]+$/.test(name)) return "constant";
  if (member && name === "length") return "constant";
  return /^[A-Z]/.test(name) && /^(:|<|\||as|class|extends|interface|type)$/.test(before)
    ? "type"
    : "plain";
}

function colourOf({ type, value }: Token, before: string, after: string, tight: boolean): Colour {
  if (type === "IdentifierName") return colourOfName(value, before, after);
  // Formatted code has space after a comparison, and none after the bracket that opens a generic.
  if (value === "<" ? !after.startsWith(" ") : /^>+$/.test(value) && tight) return "plain";
  if (type === "Punctuator") return /^(\??\.|[,:;()[\]{}])$/.test(value) ? "plain" : "keyword";
  if (type === "NumericLiteral") return "constant";
  if (type.endsWith("Comment")) return "comment";
  return /Literal|Template/.test(type) ? "string" : "plain";
}

/**
 * Colours one line much as the course's build does, with no grammar to load. `open` holds
 * the source text that reopens what earlier lines left open: comments, templates and their braces.
 */
export function highlightLine(line: string, open = ""): { spans: Span[]; open: string } {
  if (line.length > LONGEST_LINE) return { spans: [{ text: line, colour: "plain" }], open };
  const source = open + line;
  const spans: Span[] = [];
  const nesting: string[] = [];
  let unclosed = "";
  let before = "";
  let end = 0;
  for (const token of jsTokens(source)) {
    const { type, value } = token;
    const text = value.slice(Math.max(0, open.length - end));
    end += value.length;
    const tight = source[end - value.length - 1] !== " ";
    const colour = colourOf(token, before, source.slice(end, end + 80), tight);
    const last = spans.at(-1);
    if (last && (last.colour === colour || type === "WhiteSpace")) last.text += text;
    else if (text) spans.push({ text, colour });
    if (type !== "WhiteSpace") before = value;

    if (type === "TemplateHead") nesting.push("`${");
    else if (value === "{" && nesting.length > 0) nesting.push("{");
    else if (type === "TemplateTail" || value === "}") nesting.pop();
    if ("closed" in token && !token.closed) unclosed = OPENERS[type] ?? "";
  }
  return { spans, open: nesting.join("") + unclosed };
}

export function highlight(text: string): Span[][] {
  let open = "";
  return text.split("\n").map((line) => {
    const result = highlightLine(line, open);
    open = result.open;
    return result.spans;
  });
}
