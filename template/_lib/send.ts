/** Sends one question to the Messages API and gives the raw reply. */
export function send(question: string): Promise<Response> {
  return fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: {
      "x-api-key": process.env.ANTHROPIC_API_KEY ?? "",
      "anthropic-version": "2023-06-01",
      "content-type": "application/json",
    },
    body: JSON.stringify({
      model: process.env.HARNESS_MODEL,
      max_tokens: 200,
      messages: [{ role: "user", content: question }],
    }),
    signal: AbortSignal.timeout(30_000),
  });
}
