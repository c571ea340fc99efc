import type { Approve } from "./permissions";

/** Approves the tools named in `safe`, and asks a person about all others. */
export function askFirst(
  safe: string[],
  question: (text: string) => Promise<string>,
): Approve {
  const trusted = new Set(safe);
  return async ({ name, input }) => {
    if (trusted.has(name)) return true;
    const typed = await question(`${name} ${JSON.stringify(input)} [y/N/a] `);
    const word = typed.trim().toLowerCase();
    if (word === "a" || word === "always") trusted.add(name);
    return word === "y" || word === "yes" || trusted.has(name);
  };
}
