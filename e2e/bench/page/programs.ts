const BLOCKS = [
  (n: number) => `interface Order${n} {
  id: string;
  lines: { price: number; count: number }[];
}
function total${n}({ lines }: Order${n}): number {
  return lines.reduce((sum, { price, count }) => sum + price * count, 0);
}
results.push(total${n}({ id: "a${n}", lines: [{ price: ${n}, count: 3 }] }));`,
  (n: number) => `class Queue${n}<Item> {
  private items: Item[] = [];
  add(...items: Item[]): this {
    return this.items.push(...items), this;
  }
  take = (): Item | undefined => this.items.shift();
}
results.push(new Queue${n}<string>().add("first", "second").take()?.length ?? 0);`,
  (n: number) => `type Step${n} = { kind: "text"; text: string } | { kind: "stop" };
const describe${n} = (step: Step${n}): string => {
  if (step.kind === "stop") return "the end";
  const words = step.text.split(/\\s+/).filter(Boolean);
  return \`\${words.length} words, from \${words[0] as string}\`;
};
// Every step is described, even an empty one.
results.push(describe${n}({ kind: "text", text: "step ${n} of many" }).length);`,
];

/** Typed code of this many lines that needs no simulator. Each `edition` differs throughout. */
export function programOf(lines: number, edition: number): { code: string; prints: string } {
  const blocks = Array.from({ length: Math.floor((lines - 2) / 8) }, (_, index) =>
    BLOCKS[(index + edition) % BLOCKS.length]!(edition * 100 + index),
  );
  const prints = `edition ${edition} gave`;
  const last = `console.log("${prints}", results.reduce((a, b) => a + b));`;
  return { code: ["const results: number[] = [];", ...blocks, last].join("\n"), prints };
}
