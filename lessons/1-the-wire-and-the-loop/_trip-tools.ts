import type { Tool } from "#lib/tools";

const SKIES: Record<string, string> = { Oslo: "2°C, sleet", Lima: "24°C, sun" };

export const tools: Tool[] = [
  {
    name: "get_weather",
    description: "Today's weather in a city.",
    input_schema: {
      type: "object",
      properties: { city: { type: "string" } },
      required: ["city"],
    },
    run: ({ city }) => SKIES[String(city)] ?? "12°C, cloud",
  },
  {
    name: "send_email",
    description: "Sends an email.",
    input_schema: {
      type: "object",
      properties: { to: { type: "string" }, body: { type: "string" } },
      required: ["to", "body"],
    },
    run({ to, body }) {
      console.log(`[email to ${to}] ${body}`);
      return "Sent.";
    },
  },
];
