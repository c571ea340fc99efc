import { fetch } from "./globals/fetch";
import { outcomeOf, type Session } from "./session";
import { enter, world } from "./world/current";
import { restartTimerIds } from "./world/virtual-clock";

const TOOL = {
  name: "get_weather",
  description: "Gives the weather in a city.",
  input_schema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
};

async function converse(): Promise<void> {
  const { ANTHROPIC_API_KEY: key = "", HARNESS_MODEL: model } = world.env;
  const messages: object[] = [{ role: "user", content: "What is the weather in Lima?" }];
  const send = () =>
    fetch("https://api.anthropic.com/v1/messages", {
      method: "POST",
      headers: {
        "x-api-key": key,
        "anthropic-version": "2023-06-01",
        "content-type": "application/json",
      },
      body: JSON.stringify({ model, max_tokens: 200, tools: [TOOL], messages }),
      signal: AbortSignal.timeout(1000),
    }).then((reply) => reply.json() as Promise<{ content: { id?: string }[] }>);

  world.network.fail("/v1", 529);
  await send();
  const { content } = await send();
  const result = { type: "tool_result", tool_use_id: content.at(-1)?.id, content: "Sunny" };
  messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  console.log(await send());
}

/**
 * An engine compiles each function at its first call, which is most of what a short job costs in a
 * fresh worker. So a worker with time on its hands holds a conversation of its own with the
 * simulator, in a world that is thrown away. None of the program's code takes part.
 */
export async function rehearse(session: Session): Promise<void> {
  const before = world;
  const ended = await session.inWorld({}, async () => {
    await converse();
    const { expect } = session;
    expect?.(world.seen.requests.length).toBe(3);
    expect?.(world.seen.requests.map(({ status }) => status)).toEqual([529, 200, 200]);
    expect?.(world.apis.calls[0]).toMatchObject({ tools: [{ name: TOOL.name }] });
  });
  outcomeOf(ended);
  restartTimerIds();
  enter(before);
}
