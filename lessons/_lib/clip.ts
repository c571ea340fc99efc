/** Keeps the start and the end of a long text, and says what is missing. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const note = `[${text.length - 2 * half} characters left out]`;
  const end = text.slice(text.length - half);
  // A cut can fall inside an emoji, and half of one is not valid text.
  return `${text.slice(0, half)}\n${note}\n${end}`.toWellFormed();
}
