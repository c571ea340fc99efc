const shelves = Array.from(
  { length: 400 },
  (_, n) => `Books from shelf ${n + 1} may be kept for ${7 + (n % 21)} days.`,
);

/** About 4,500 tokens, the same for every visitor. */
export const RULES = ["You work at a library's desk.", ...shelves].join("\n");
