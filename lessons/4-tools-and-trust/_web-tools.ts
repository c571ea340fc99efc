import { stringFields, type Tool } from "#lib/tools";

export const tools: Tool[] = [
  {
    name: "fetch_page",
    description: "Fetches the web page at a URL.",
    input_schema: stringFields("url"),
    async run({ url }: { url: string }) {
      const response = await fetch(url, {
        // A redirect would lead to an address that nobody has approved.
        redirect: "error",
        signal: AbortSignal.timeout(10_000),
      });
      if (!response.ok) throw new Error(await response.text());
      return response.text();
    },
  },
  {
    name: "send_email",
    description: "Sends an email.",
    input_schema: stringFields("to", "body"),
    run({ to, body }) {
      console.log(`[email to ${to}] ${body}`);
      return "Sent.";
    },
  },
];
