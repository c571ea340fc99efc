import Anthropic from "@anthropic-ai/sdk";
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test } from "vitest";
import { say, startProvider } from "../../sandbox/live/test-provider";
import { createApiServer } from "../api-server/api-server";
import { listen } from "../listen";
import { MOST_OUTPUT } from "./policy";
import { MOST_BODY_BYTES, Relay } from "./relay";

const KEY = "sk-test-0123456789-of-the-instructor";
const CODE = "plum-otter-lamp";
const MODELS = { anthropic: "claude-sonnet-4-6", openai: "gpt-5.5" };
const messages = [{ role: "user" as const, content: "What is 2 + 3?" }];
const USAGE = { input_tokens: 70, output_tokens: 30 };
const ASK = { model: MODELS.anthropic, max_tokens: 100, messages };

async function serve(server) {
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${await listen(server, { port: 0 }, 0)}`;
}

async function relayTo(upstream, vendor = "anthropic", options = {}) {
  const log: string[] = [];
  const baseUrl = vendor === "openai" ? `${upstream}/v1` : upstream;
  const relay = new Relay({
    provider: { vendor, baseUrl, key: KEY },
    bearer: vendor === "openai",
    model: MODELS[vendor],
    classCode: CODE,
    tokenBudget: 100_000,
    rate: 1000,
    log: (line) => log.push(line),
    ...options,
  } as never);
  const origin = await serve(createServer(relay.before((_, response) => response.end("a file"))));
  const post = (
    body: unknown = ASK,
    { path = "/v1/messages", headers = {}, signal = undefined } = {},
  ) =>
    fetch(`${origin}/relay${path}`, {
      method: "POST",
      headers: { "x-api-key": CODE, "anthropic-version": "2023-06-01", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal,
    });
  return { origin, url: `${origin}/relay`, log, post };
}

/** A relay before a provider that records what reaches it. */
async function relayWith(answer = (response) => say(response, "Hi", USAGE), ...rest) {
  const provider = await startProvider(answer);
  onTestFinished(provider.close);
  return { ...(await relayTo(provider.url, ...rest)), received: provider.received };
}

const simulator = () => serve(createApiServer({ key: KEY, onError: console.error }).server);

/** Sends the path as it is, which `fetch` would tidy, from any loopback address. */
async function raw(origin, path, { body = ASK as object, ...options } = {}) {
  const headers = { "x-api-key": CODE };
  const sent = httpRequest(origin, { path, method: "POST", headers, ...options });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  return response.resume().statusCode;
}

describe("unmodified SDKs", () => {
  test("Anthropic's sends, streams and counts, and a wrong code is its usual error", async () => {
    const { url, log } = await relayTo(await simulator());
    const client = new Anthropic({ baseURL: url, apiKey: CODE, authToken: null });
    const { usage } = await client.messages.create(ASK);
    expect(log[0]).toContain(`200, ${usage.input_tokens + usage.output_tokens} tokens`);
    expect(await client.messages.stream(ASK).finalText()).toContain("5");
    const counted = await client.messages.countTokens({ model: ASK.model, messages });
    expect(counted.input_tokens).toBe(usage.input_tokens);
    expect((await client.models.list()).data.map(({ id }) => id)).toEqual([ASK.model]);
    await expect(client.withOptions({ apiKey: "guess" }).messages.create(ASK)).rejects.toThrow(
      Anthropic.AuthenticationError,
    );
  });

  test.each(["", "/", "/v1"])("OpenAI's works with /relay%s as its base URL", async (end) => {
    const { url, log } = await relayTo(await simulator(), "openai");
    const client = new OpenAI({ baseURL: url + end, apiKey: CODE });
    const model = MODELS.openai;
    const first = await client.responses.create({ model, input: "My name is Ada." });
    const input = "What is my name?";
    const next = await client.responses.create({ model, input, previous_response_id: first.id });
    expect(next.output_text).toContain("Ada");
    const resent = [...first.output, { role: "user", content: input }] as never;
    await client.responses.stream({ model, input: resent }).finalResponse();
    let said = "";
    const stream = await client.chat.completions.create({ model, messages, stream: true });
    for await (const { choices } of stream) said += choices[0].delta.content ?? "";
    expect(said).toContain("5");
    await expect.poll(() => log.length).toBe(4);
    expect(log.join()).not.toContain("as reserved");
    await expect(client.responses.create({ model: "gpt-5.5-pro", input })).rejects.toMatchObject({
      status: 403,
      code: "model_not_found",
    });
  });
});

describe("what reaches the provider", () => {
  test("the key and the version, and none of the client's other headers or query", async () => {
    const { post, received } = await relayWith();
    const chosen = ["anthropic-beta", "openai-organization", "anthropic-workspace-id", "cookie"];
    const headers = Object.fromEntries([...chosen, "authorization"].map((name) => [name, "mine"]));
    await post(ASK, { path: "/v1/messages?beta=true", headers });
    expect(received[0]).toMatchObject({
      url: "/v1/messages",
      headers: { "x-api-key": KEY, "anthropic-version": "2023-06-01" },
    });
    expect(JSON.stringify(received)).not.toMatch(new RegExp(`mine|${CODE}`));
  });

  test("no other path or method", async () => {
    const { origin, received } = await relayWith();
    const paths = "messages/batches messages/../files messages/%2e%2e/files messages/ /messages responses files"; // prettier-ignore
    for (const path of paths.split(" ")) expect(await raw(origin, `/relay/v1/${path}`)).toBe(404);
    expect(await raw(origin, "/relay/v1/messages", { method: "PUT" })).toBe(404);
    expect(received).toEqual([]);
    expect(await (await fetch(`${origin}/relays.html`)).text()).toBe("a file");
  });

  const user = (...content) => ({ messages: [{ role: "user", content }] });
  const picture = { type: "image", source: { type: "base64", data: "AAAA" } };
  test.each([
    ["/messages", { model: "claude-opus-4-6" }, "only the model"],
    ["/messages", { model: [ASK.model] }, "only the model"],
    ["/messages", { tools: [{ type: "web_search_20250305" }] }, "web_search"],
    ["/messages", { mcp_servers: [] }, "mcp_servers"],
    ["/messages", { container: "container_1" }, "container"],
    ["/messages", { speed: "fast" }, "speed"],
    ["/messages", { inference_geo: "us" }, "inference_geo"],
    ["/messages", { max_tokens: MOST_OUTPUT + 1 }, "at most"],
    ["/messages", { diagnostics: { previous_message_id: "msg_9" } }, "stored"],
    ["/messages", user({ type: "tool_result", content: [picture] }), "text only"],
    ["/messages", user({ ...picture, type: "document" }), "text only"],
    ["/chat/completions", { n: 2 }, "value of n"],
    ["/chat/completions", { service_tier: "priority" }, "service_tier"],
    ["/chat/completions", { web_search_options: {} }, "web_search_options"],
    ["/responses", { background: true }, "background"],
    ["/responses", { reasoning: { mode: "pro" } }, "reasoning.mode"],
    ["/responses", { tools: [{ type: "code_interpreter" }] }, "code_interpreter"],
    ["/responses", { conversation: "conv_1" }, "conversation"],
    ["/responses", { previous_response_id: "resp_9" }, "stored"],
    ["/responses/input_tokens", { previous_response_id: "resp_9" }, "stored"],
    ["/responses", { input: [{ type: "reasoning", id: "rs_9", summary: [] }] }, "stored"],
    ["/responses", { input: [{ type: "item_reference", id: "msg_9" }] }, "item_reference"],
  ])("not %s with %j", async (path, extra, reason) => {
    const vendor = path === "/messages" ? "anthropic" : "openai";
    const { post, received } = await relayWith(undefined, vendor);
    const rest = path.startsWith("/responses") ? { input: "Hi" } : ASK;
    const response = await post({ ...rest, model: MODELS[vendor], ...extra }, { path });
    expect((await response.json()).error.message).toContain(reason);
    expect(received).toEqual([]);
  });

  test("only the reading of a body that was vetted, where a field comes twice", async () => {
    const { post, received } = await relayWith();
    await post(`{"model":"claude-opus-4-6",${JSON.stringify(ASK).slice(1)}`);
    expect(received[0].body).toBe(JSON.stringify(ASK));
  });

  test("no body that is broken, too deep or too large", async () => {
    const { post, received } = await relayWith();
    const deep = `{"metadata":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;
    const large = { ...ASK, system: "x".repeat(MOST_BODY_BYTES) };
    const replies = await Promise.all(["{", "null", deep, large].map((body) => post(body)));
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 413]);
    expect(received).toEqual([]);
    expect((await post()).status).toBe(200);
  });

  // Other systems have only one loopback address.
  test.runIf(process.platform === "linux")("no other learner's stored reply", async () => {
    const { origin, post } = await relayTo(await simulator(), "openai");
    const ask = { model: MODELS.openai, input: "Hi" };
    const { id } = await (await post(ask, { path: "/responses" })).json();
    const body = { ...ask, previous_response_id: id };
    expect(await raw(origin, "/relay/responses", { body, localAddress: "127.0.0.2" })).toBe(400);
    expect(await raw(origin, "/relay/responses", { body })).toBe(200);
  });
});

describe("limits", () => {
  test("calls made at once cannot overspend, and what they did not use comes back", async () => {
    const held = [];
    const options = { tokenBudget: 10_000 };
    const { post, received, log } = await relayWith((r) => void held.push(r), "anthropic", options);
    const statuses = [];
    const calls = Array.from({ length: 6 }, async () => {
      const response = await post({ ...ASK, max_tokens: 3000 });
      statuses.push(response.status);
      await response.text();
    });
    await expect.poll(() => [statuses, held.length]).toEqual([[429, 429, 429, 429], 2]);
    for (const response of held) say(response, "Hi", USAGE);
    await Promise.all(calls);
    expect(log.at(-1)).toContain("This address: 200. The class: 200 of 10,000.");

    const refused = await post({ ...ASK, max_tokens: 9000 });
    expect([refused.status, refused.headers.get("x-should-retry")]).toEqual([429, "false"]);
    expect((await refused.json()).error.message).toContain("has 9,800 left");
    expect(received).toHaveLength(2);
  });

  test("the rate goes by the connection's address, whatever the headers claim", async () => {
    const { post, received } = await relayWith(undefined, "anthropic", { rate: 2 });
    const from = (name) => post(ASK, { headers: { "x-forwarded-for": name, "x-real-ip": name } });
    const replies = [await from("a"), await from("b"), await from("c")];
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 429]);
    expect(Number(replies[2].headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await replies[2].json()).error.type).toBe("rate_limit_error");
    expect(received).toHaveLength(2);
  });

  test("a stream passes as it comes, and leaving cancels it without a refund", async () => {
    const { post, received, log } = await relayWith((r) => void r.write("data: {}\n\n"));
    const stop = new AbortController();
    const { body } = await post(ASK, { signal: stop.signal });
    expect(Buffer.from((await body.getReader().read()).value).toString()).toBe("data: {}\n\n");
    stop.abort();
    await received[0].closed;
    await expect.poll(() => log[0]).toMatch(/cancelled, 1,\d{3} tokens \(as reserved/);
  });

  test("a provider that is down costs nothing, and may be tried again", async () => {
    const provider = await startProvider(() => {});
    const { post, log } = await relayTo(provider.url);
    provider.close();
    const response = await post();
    expect([response.status, response.headers.get("x-should-retry")]).toEqual([502, null]);
    expect(log[0]).toMatch(/ECONNREFUSED.* 0 tokens/);
  });

  test("a reply that breaks off upstream breaks off here too", async () => {
    const { post } = await relayWith((r) => void r.write("data: {}\n\n", () => r.destroy()));
    await expect(post().then((response) => response.text())).rejects.toThrow();
  });
});

describe("the key", () => {
  test.each([200, 400, 401, 500])("is not returned or logged from a %i", async (status) => {
    const { post, log } = await relayWith((response) => {
      const headers = { "request-id": KEY, "anthropic-organization-id": "org-secret" };
      response.writeHead(status, KEY, headers).write(`{"error":{"message":"${KEY.slice(0, 9)}`);
      setTimeout(() => response.end(`${KEY.slice(9)}"}}`), 20);
    });
    const response = await post();
    const seen = [response.statusText, ...response.headers, await response.text(), ...log].join();
    expect(seen).toContain(status === 401 ? "refused the relay's key" : "[key hidden]");
    expect(seen).not.toMatch(/sk-test|instructor"|org-secret/);
  });

  test("follows no redirect, which costs nothing", async () => {
    const { post, received, log } = await relayWith(
      (response) => void response.writeHead(307, { location: "/elsewhere" }).end(),
    );
    const response = await post();
    expect([response.status, response.headers.get("location")]).toEqual([502, null]);
    expect(received).toHaveLength(1);
    expect(log[0]).toMatch(/redirect.* 0 tokens/);
  });
});
