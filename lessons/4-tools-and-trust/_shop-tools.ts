import type { Tool } from "#lib/tools";

const stock: Record<string, number> = { mugs: 12, teapots: 3 };

export const tools: Tool[] = [
  {
    name: "add_stock",
    description: "Adds a delivery to the stock of an item.",
    input_schema: {
      type: "object",
      properties: {
        item: { type: "string", enum: ["mugs", "teapots"] },
        count: { type: "integer", minimum: 1 },
      },
      required: ["item", "count"],
    },
    run({ item, count }: { item: string; count: number }) {
      stock[item] += count;
      return `There are now ${stock[item]} ${item}.`;
    },
  },
  {
    name: "read_log",
    description: "Reads the log of last night's import.",
    input_schema: { type: "object" },
    run() {
      const rows = Array.from({ length: 9000 }, (_, n) => `Row ${n + 1} ok.`);
      return ["Import began.", ...rows, "Row 9001 has no price."].join("\n");
    },
  },
  {
    name: "find_order",
    description: "Finds an order by its id.",
    input_schema: {
      type: "object",
      properties: { id: { type: "string" } },
      required: ["id"],
    },
    run({ id }) {
      console.log(`[searching for ${id}]`);
      return "0 rows";
    },
  },
];
