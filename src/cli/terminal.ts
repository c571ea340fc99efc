const REDRAW_MS = 100;
/** In a log each update is a line of its own, so there are few. */
const LOG_MS = 5000;

/** Shows how far long work has come, on standard error. */
export function showProgress(label: string) {
  const { stderr } = process;
  let shownAt = performance.now();
  return {
    update(done: number, total: number): void {
      if (performance.now() - shownAt < (stderr.isTTY ? REDRAW_MS : LOG_MS)) return;
      shownAt = performance.now();
      const line = `${label} ${done} of ${total}`;
      stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    },
    clear(): void {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
