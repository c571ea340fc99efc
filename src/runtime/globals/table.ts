import { inspect } from "node-inspect-extracted";

const VALUES = "Values";
const isRecord = (value: unknown): value is object => typeof value === "object" && value !== null;
const cell = (value: unknown) =>
  inspect(value, { depth: 0, maxArrayLength: 3, breakLength: Infinity });

/** The text of `console.table`. */
export function drawTable(data: object, only?: string[]): string {
  const entries =
    data instanceof Map || data instanceof Set ? [...data.entries()] : Object.entries(data);
  const records = entries.map(
    ([, row]) => new Map(isRecord(row) ? Object.entries(row) : [[VALUES, row]]),
  );
  const columns = only ?? [...new Set(records.flatMap((record) => [...record.keys()]))];
  const head = ["(index)", ...columns];
  const rows = records.map((record, i) => [
    String(entries[i]![0]),
    ...columns.map((name) => (record.has(name) ? cell(record.get(name)) : "")),
  ]);
  const widths = head.map((name, i) =>
    rows.reduce((width, row) => Math.max(width, row[i]!.length), name.length),
  );
  const line = (row: string[]) =>
    `│ ${row.map((text, i) => text.padEnd(widths[i]!)).join(" │ ")} │`;
  const rule = ([left, join, right]: string) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(join) + right;
  return [rule("┌┬┐"), line(head), rule("├┼┤"), ...rows.map(line), rule("└┴┘")].join("\n");
}
