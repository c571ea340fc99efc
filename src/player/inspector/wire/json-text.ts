/** JSON laid out over lines; nothing for other text, or for JSON nested too deep to write. */
export function indented(text: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return undefined;
  }
}

export interface Token {
  kind?: "key" | "string" | "literal";
  text: string;
}

const TOKEN = /("(?:[^"\\]|\\.)*"|-?\b\d[\d.e+-]*|\b(?:true|false|null)\b)/;

/** Splits one line of JSON for colouring. The tokens' texts add up to the line. */
export function tokensOf(line: string): Token[] {
  return line.split(TOKEN).map((text, i, all) => {
    if (i % 2 === 0) return { text };
    if (!text.startsWith('"')) return { kind: "literal", text };
    return { kind: all[i + 1]!.startsWith(":") ? "key" : "string", text };
  });
}
