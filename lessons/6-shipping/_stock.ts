import type { Send } from "#lib/call-model";
import { runAgent } from "#lib/core-loop";
import { stringFields, type Tool } from "#lib/tools";

const STOCK = new Map([
  ["Oslo", 12],
  ["Lima", 40],
]);

const getStock: Tool = {
  name: "get_stock",
  description: "How many bicycles are in stock in a city.",
  input_schema: stringFields("city"),
  run: ({ city }) => `${STOCK.get(String(city)) ?? 0} bicycles`,
};

/** One agent and one question, over any `send`. */
export function askAboutStock(send: Send) {
  const content = "What is the stock in Oslo and Lima?";
  const system = "You help the staff of a bicycle shop.";
  return runAgent([{ role: "user", content }], [getStock], { system, send });
}
