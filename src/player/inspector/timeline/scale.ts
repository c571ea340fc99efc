const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600];
const ROUND_MS = [1, 2, 5, 10, 20, 50, 100, 200, 500, ...ROUND_SECONDS.map((s) => s * 1000)];
const MOST_TICKS = 5;

/** Lays a run's time across the width of the timeline. */
export class Scale {
  readonly total: number;
  /** The time between two marks on the axis. */
  readonly step: number;

  constructor(total: number) {
    this.total = total;
    const least = total / MOST_TICKS;
    const hours = 10 ** Math.ceil(Math.log10(least / 3_600_000));
    this.step = ROUND_MS.find((ms) => ms >= least) ?? hours * 3_600_000;
  }

  get ticks(): number[] {
    return Array.from({ length: Math.ceil(this.total / this.step) }, (_, i) => i * this.step);
  }

  percent(at: number): number {
    return this.total > 0 ? Math.min(100, (100 * at) / this.total) : 0;
  }

  /** The style of a box that covers a stretch of time. */
  place(from: number, to = from): string {
    return `left: ${this.percent(from)}%; width: ${this.percent(to) - this.percent(from)}%`;
  }
}
