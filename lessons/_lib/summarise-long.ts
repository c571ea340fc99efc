/**
 * Summarises any length of text, `size` characters at a time. `ask` must give
 * back far less than `size`, or the rounds would never end.
 */
export async function summariseLong(
  text: string,
  size: number,
  ask: (text: string) => Promise<string>,
): Promise<string> {
  if (text.length <= size) return ask(text);
  const summaries: string[] = [];
  for (let at = 0; at < text.length; at += size) {
    summaries.push(await ask(text.slice(at, at + size).toWellFormed()));
  }
  return summariseLong(summaries.join("\n"), size, ask);
}
