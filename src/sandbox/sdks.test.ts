import { expect, test } from "vitest";
import { testInSandbox } from "./test-checks";

// The clients are made at import, in a world that is thrown away, and used in each check's own.
const MAIN = `import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
export const anthropic = new Anthropic(), openai = new OpenAI();
export const ask = (content, more) =>
  anthropic.messages.create({ model: process.env.HARNESS_MODEL, max_tokens: 500, messages: [{ role: "user", content }], ...more });`;

const PRELUDE = `import Anthropic from "@anthropic-ai/sdk"; import OpenAI from "openai"; import { z } from "zod";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import { zodFunction, zodTextFormat } from "openai/helpers/zod";
import { anthropic, openai, ask } from "./main";
const messages = [{ role: "user", content: "What is the weather in Paris?" }];
const claude = { model: process.env.HARNESS_MODEL, max_tokens: 500, messages };
const model = process.env.LLM_MODEL, City = z.object({ city: z.string() });
const weather = ({ city }) => "Rain in " + city;`;

const CASES = {
  "retries wait on virtual time": `
    sim.fail("/v1/messages", { status: 429, retryAfter: 40 }, 529);
    sim.model.reply("Hello.");
    expect((await ask("Hi")).content[0].text).toBe("Hello.");
    expect(sim.requests.map(({ status }) => status)).toEqual([429, 529, 200]);
    expect(sim.requests[1].startedAt).toBe(40_000);`,
  "timeouts are the SDKs' own errors": `
    sim.fail("/v1/", "hang", "hang");
    const options = { timeout: 9000, maxRetries: 0 };
    await expect(anthropic.messages.create(claude, options)).rejects.toThrow(Anthropic.APIConnectionTimeoutError);
    await expect(openai.responses.create({ model, input: "Hi" }, options)).rejects.toThrow(OpenAI.APIConnectionTimeoutError);
    expect(sim.now).toBe(18_000);`,
  "errors keep their class names": `
    expect(await ask("Hi", { max_tokens: undefined }).catch((error) => error.constructor.name)).toBe("BadRequestError");`,
  "stream helpers put replies together": `
    sim.model.reply("Grüße 👋", "Grüße 👋", "Grüße 👋");
    expect(await anthropic.messages.stream(claude).finalText()).toBe("Grüße 👋");
    expect((await openai.responses.stream({ model, input: "Hi" }).finalResponse()).output_text).toBe("Grüße 👋");
    expect(await openai.chat.completions.stream({ model, messages }).finalContent()).toBe("Grüße 👋");`,
  "tool runners run tools": `
    const tools = [betaZodTool({ name: "weather", description: "Weather in a city", inputSchema: City, run: weather })];
    expect((await anthropic.beta.messages.toolRunner({ ...claude, tools })).content[0].text).toContain("Rain in Paris");
    const functions = [zodFunction({ name: "weather", parameters: City, function: weather })];
    expect(await openai.chat.completions.runTools({ model, messages, tools: functions }).finalContent()).toContain("Rain in Paris");`,
  "structured output is parsed": `
    const fromClaude = await anthropic.messages.parse({ ...claude, output_config: { format: zodOutputFormat(City) } });
    const fromGpt = await openai.responses.parse({ model, input: messages, text: { format: zodTextFormat(City, "city") } });
    expect([fromClaude.parsed_output, fromGpt.output_parsed]).toEqual([{ city: "Paris" }, { city: "Paris" }]);`,
};

const report = testInSandbox(MAIN, PRELUDE, CASES);

test("each request, a retry too, is traced to the line that made the call", async () => {
  const { trace } = (await report).results[0];
  const sources = trace.filter(({ type }) => type === "request").map(({ source }) => source);
  expect(sources).toEqual(Array(3).fill({ file: "main.ts", line: 5 }));
});
