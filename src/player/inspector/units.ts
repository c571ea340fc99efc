const figure = (value: number, decimals = 0) =>
  value.toLocaleString("en", { maximumFractionDigits: decimals });

export function duration(ms: number): string {
  if (Math.round(ms) < 1000) return `${figure(ms)} ms`;
  if (ms < 120_000) return `${figure(ms / 1000, 2)} s`;
  if (ms < 7_200_000) return `${figure(ms / 60_000, 1)} min`;
  return `${figure(ms / 3_600_000, 1)} h`;
}

export function count(value: number, noun?: string): string {
  return noun ? `${figure(value)} ${noun}${value === 1 ? "" : "s"}` : figure(value);
}

export function dollars(value: number): string {
  const digits = value < 1 ? { maximumSignificantDigits: 2 } : {};
  return value.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
}
