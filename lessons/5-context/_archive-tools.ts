import type { Tool } from "#lib/tools";

const LINE = "The committee noted the minutes of the last meeting.\n";

export const tools: Tool[] = [
  {
    name: "next_page",
    description: "Reads the next page of the archive.",
    input_schema: { type: "object" },
    // About 2,000 tokens.
    run: () => LINE.repeat(150),
  },
];
