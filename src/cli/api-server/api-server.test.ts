import Anthropic from "@anthropic-ai/sdk";
import { once } from "node:events";
import { request } from "node:http";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { connect, HEADERS, RAW_CLIENTS, user } from "../../sim/providers/testing/raw-clients";
import { listen } from "../listen";
import { createApiServer } from "./api-server";

async function start() {
  const errors = [];
  const { server, ...rest } = createApiServer({ onError: (error) => errors.push(error) });
  const base = `http://127.0.0.1:${await listen(server, { port: 0 }, 0)}`;
  onTestFinished(() => server.close().closeAllConnections());
  const local = (url, init) => fetch(base + new URL(url).pathname, init);
  return { ...rest, base, errors, to: (client) => connect({ fetch: local }, client) };
}

test.each(RAW_CLIENTS)("serves $api, whole and streamed, with its faults", async (client) => {
  const { apis, network, to } = await start();
  const { send } = to(client);
  apis.reply("Grüße", "東京");
  expect((await send([user("Hi")])).message.text).toBe("Grüße");
  expect((await send([user("Hi")], client.streaming)).message.text).toBe("東京");

  network.fail(new URL(client.url).host, 429, "cut", "drop", "stall");
  expect((await send([user("Hi")])).status).toBe(429);
  expect(await send([user("Hi")], client.streaming)).toMatchObject({
    status: 200,
    stop: undefined,
  });
  await expect(send([user("Hi")])).rejects.toThrow(TypeError);
  const signal = AbortSignal.timeout(100);
  await expect(send([user("Hi")], client.streaming, { signal })).rejects.toThrow(/abort/);
});

test("gives each SDK its own vendor's models", async () => {
  const { base } = await start();
  const apiKey = "practice-key";
  expect((await new Anthropic({ baseURL: base, apiKey }).models.list()).data[0].id).toMatch(
    /^claude/,
  );
  expect((await new OpenAI({ baseURL: `${base}/v1`, apiKey }).models.list()).data[0].id).toMatch(
    /^gpt/,
  );
});

test("matches routes by path, and outlives a setup's mistakes", async () => {
  const { base, network, errors } = await start();
  network.route("GET https://shop.example/items/:id", (_, { params }) => Response.json(params));
  network.route("GET https://shop.example/broken", () => JSON.parse("{"));
  network.fail("/odd", { status: 500, headers: { "no spaces": "allowed" } });
  expect((await fetch(`${base}/broken`)).status).toBe(500);
  await expect(fetch(`${base}/odd`)).rejects.toThrow(TypeError);
  expect(await (await fetch(`${base}/items/7?x=1`)).json()).toEqual({ id: "7" });
  expect((await fetch(`${base}/nothing`)).status).toBe(404);
  expect(errors).toHaveLength(2);
});

test.each([
  ["declared", { "content-length": String(2 ** 30) }, 1],
  ["chunked", {}, 33 * 2 ** 20],
])("refuses a %s body over the limit before it ends", async (_, length, bytes) => {
  const { base } = await start();
  const sending = request(`${base}/v1/messages`, {
    method: "POST",
    headers: { ...HEADERS, ...length },
  });
  sending.on("error", () => {}).write(Buffer.alloc(bytes));
  const [response] = await once(sending, "response");
  expect(response.statusCode).toBe(413);
  expect(String((await once(response, "data"))[0])).toContain("request_too_large");
});

test("answers a browser's preflight", async () => {
  const { base } = await start();
  const headers = { origin: "http://localhost", "access-control-request-headers": "authorization" };
  const response = await fetch(`${base}/v1/responses`, { method: "OPTIONS", headers });
  expect(response.status).toBe(204);
  expect(response.headers.get("access-control-allow-headers")).toBe("authorization");
});
