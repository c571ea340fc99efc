/** What one run or one check may use. They are counts, so a verdict does not depend on the machine. */
export const LIMITS = {
  timers: 250_000,
  requests: 5_000,
  sentCharacters: 256_000_000,
  receivedCharacters: 64_000_000,
  printedLines: 200_000,
  printedCharacters: 16_000_000,
  effects: 100_000,
  filledBytes: 500_000_000,
  sourceCharacters: 2_000_000,
};

export type Limit = keyof typeof LIMITS;

const EXPLANATIONS: Record<Limit, [unit: string, advice: string]> = {
  timers: ["timers", "Look for an endless loop that sleeps, or an interval that is never cleared."],
  requests: ["requests", "Look for a retry or an agent loop that never gives up."],
  sentCharacters: [
    "characters sent in requests",
    "Look for an endless loop that resends a growing history.",
  ],
  receivedCharacters: ["characters of replies", "Look for requests or a stream that never end."],
  printedLines: ["lines of output", "Look for a loop that prints without end."],
  printedCharacters: ["characters of output", "Look for a loop that prints without end."],
  effects: ["tool calls and file writes", "Look for a loop that never ends."],
  filledBytes: ["bytes of memory filled", "Look for a list or a string that grows without end."],
  sourceCharacters: ["characters of code in one file", "Was something pasted in by accident?"],
};

export function limitMessage(limit: Limit): string {
  const [unit, advice] = EXPLANATIONS[limit];
  return `Stopped at the limit of ${LIMITS[limit].toLocaleString("en-US")} ${unit}. ${advice}`;
}
