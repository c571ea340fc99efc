import OpenAI from "openai";
import { LLM_MODEL } from "#lib/models";

const getWeather: OpenAI.ChatCompletionTool = {
  type: "function",
  function: {
    name: "get_weather",
    description: "Gets the weather in a city.",
    parameters: {
      type: "object",
      properties: { city: { type: "string" } },
      required: ["city"],
    },
  },
};

/** A streamed reply from Chat Completions, framed and parsed by the SDK. */
export function streamChat(content: string) {
  return new OpenAI().chat.completions.create({
    model: LLM_MODEL,
    messages: [{ role: "user", content }],
    tools: [getWeather],
    stream: true,
    stream_options: { include_usage: true },
  });
}
