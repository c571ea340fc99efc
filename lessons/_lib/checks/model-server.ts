import { sim } from "harness-school";

/** Starts another vendor's Responses server, and points LLM_* at it. */
export function openModelServer(base: string, key: string, model: string) {
  const refuse = (status: number, message: string) =>
    Response.json({ error: { message } }, { status });

  sim.env({ LLM_BASE_URL: base, LLM_API_KEY: key, LLM_MODEL: model });
  sim.route(`POST ${base}/responses`, async (request) => {
    if (request.headers.get("authorization") !== `Bearer ${key}`) {
      return refuse(401, "That key is not one of ours.");
    }
    const body = await request.json();
    if (body.model !== model) return refuse(404, `No model ${body.model}.`);
    const text = `This is ${model} at ${new URL(base).host}.`;
    const content = [{ type: "output_text", text }];
    return Response.json({
      id: "resp_1",
      object: "response",
      status: "completed",
      output: [{ type: "message", role: "assistant", content }],
      usage: { input_tokens: 10, output_tokens: 10 },
    });
  });
}
