export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** How long some work takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Sampler<T> = (round: number) => Promise<T>;

/** Samples each side in turn, and in reverse every other round, so that all meet the same machine. */
export async function interleave<Side extends string, T>(
  rounds: number,
  sides: Record<Side, Sampler<T>>,
): Promise<Record<Side, T[]>> {
  const names = Object.keys(sides) as Side[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as T[]]));
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      samples[name]!.push(await sides[name](round));
    }
  }
  return samples as Record<Side, T[]>;
}

/** The median of each side's interleaved samples. */
export async function compare<Side extends string>(
  rounds: number,
  sides: Record<Side, Sampler<number>>,
): Promise<Record<Side, number>> {
  const samples = Object.entries<number[]>(await interleave(rounds, sides));
  const medians = samples.map(([name, values]) => [name, median(values)]);
  return Object.fromEntries(medians) as Record<Side, number>;
}
