const MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";

/** A date with its year spelled out, as YYYY-MM-DD. The model has no clock, so "tomorrow" gives none. */
export function isoDate(text: string): string | undefined {
  const iso = /^\d{4}-\d\d-\d\d/.exec(text)?.[0];
  if (iso) return iso;
  const month = MONTHS.indexOf(/[A-Z][a-z]{2}/.exec(text)?.[0].toLowerCase() ?? "?") / 3 + 1;
  const day = /\b\d{1,2}(?!\d)/.exec(text)?.[0];
  const year = /\d{4}/.exec(text)?.[0];
  return year && day && month >= 1 ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

/** "3pm" as "15:00". */
export function clockTime(text: string): string {
  const [, hour = 0, minute = 0, half] = /(\d+)(?::(\d\d))?\S*? ?([ap]m)?$/.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : hour;
  return `${twoDigits(hours)}:${twoDigits(minute)}`;
}

function twoDigits(value: string | number): string {
  return String(value).padStart(2, "0");
}
