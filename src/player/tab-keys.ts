/** The tab that a key moves to in a row of `count`, if it is such a key. Alt+Left stays Back. */
export function tabAfterKey(event: KeyboardEvent, at: number, count: number): number | undefined {
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey) return undefined;
  event.preventDefault();
  return (to + count) % count;
}
