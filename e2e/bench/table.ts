export type Target =
  /** This many times better than the baseline; 1 is level. */
  | { better: number }
  /** At most this many times the baseline's cost. */
  | { atMost: number }
  /** At most this much, in the row's unit. */
  | { budget: number };

export interface Row {
  what: string;
  /** What the baseline is. */
  against: string;
  /** More is better for "/s"; the others are costs. */
  unit: "/s" | "ms" | "kB" | "MB";
  ours: number;
  baseline: number;
  target?: Target;
}

/** What each `*.bench.ts` file exports by default. */
export type Benchmark = () => AsyncIterable<Row>;

export const HEAD = `| What | Ours | Baseline | Ratio | Target | |
| --- | --: | --- | --- | --- | --- |`;

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function amount(value: number, unit: Row["unit"]): string {
  if (unit === "ms" && value >= 1000) return `${figure(value / 1000)} s`;
  return figure(value) + (unit === "/s" ? unit : ` ${unit}`);
}

function judge(target: Target, { ours, unit }: Row, cost: number): [string, boolean] {
  if ("budget" in target) return [`at most ${amount(target.budget, unit)}`, ours <= target.budget];
  if ("atMost" in target) return [`at most ${target.atMost}x`, cost <= target.atMost];
  return [target.better === 1 ? "level" : `${target.better}x`, 1 / cost >= target.better];
}

export function formatRow(row: Row): string {
  const { what, against, unit, ours, baseline, target } = row;
  const cost = unit === "/s" ? baseline / ours : ours / baseline;
  const [better, worse] = unit.endsWith("B") ? ["smaller", "the size"] : ["faster", "the time"];
  const ratio = cost < 1 ? `${figure(1 / cost)}x ${better}` : `${figure(cost)}x ${worse}`;
  const [goal, met] = target ? judge(target, row, cost) : [""];
  const verdict = target && (met ? "met" : "**missed**");
  const theirs = `${amount(baseline, unit)}, ${against}`;
  return `| ${[what, amount(ours, unit), theirs, ratio, goal, verdict].join(" | ")} |`;
}
