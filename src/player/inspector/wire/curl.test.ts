import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { Secrets } from "../secrets";
import { curlFor } from "./curl";

let received;
const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  received = { method, url, headers, body: await text(request) };
  response.end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close());
const origin = `http://127.0.0.1:${server.address().port}`;

function commandFor(request) {
  const sent = { method: "POST", url: `${origin}/`, headers: {}, body: "", ...request };
  const secrets = new Secrets();
  secrets.learn(sent.headers);
  return curlFor(sent, secrets);
}

async function send(request) {
  const env = { PATH: process.env.PATH, API_KEY: "from the $hell" };
  const shell = spawn("sh", { env, stdio: ["pipe", "ignore", "ignore"] });
  shell.stdin.end(commandFor(request));
  expect(await once(shell, "exit")).toEqual([0, null]);
  return received;
}

const hasCurl = await once(spawn("curl", ["--version"]), "exit").then(Boolean, () => false);

test
  .runIf(hasCurl)
  .each([
    `it's "quoted" $(echo no) \`echo no\` $HOME !! \\n\n%s 🌍`,
    "@file",
    `${"it's long ".repeat(20_000)}\n`,
  ])("a body arrives as it was sent (%#)", async (body) => {
  expect(await send({ body })).toMatchObject({ method: "POST", body });
});

test.runIf(hasCurl)("the method, the address and the headers arrive as they were", async () => {
  const headers = { "x-note": "it's; $x", "x-empty": "" };
  expect(await send({ method: "DELETE", url: `${origin}/a?b[]={1,2}`, headers })).toMatchObject({
    method: "DELETE",
    url: "/a?b[]={1,2}",
    headers,
  });
});

test.runIf(hasCurl)("the key comes from the environment, wherever it stood", async () => {
  const request = { headers: { authorization: "Bearer key-12345" }, body: "key-12345!" };
  expect(commandFor(request)).not.toContain("key-12345");
  expect(await send(request)).toMatchObject({
    headers: { authorization: "Bearer from the $hell" },
    body: "from the $hell!",
  });
});

test.each([
  ["https://api.anthropic.com/v1/messages", "$ANTHROPIC_API_KEY"],
  ["https://api.openai.com/v1/responses", "$OPENAI_API_KEY"],
  ["https://api.openai.com.example/v1/responses", "$API_KEY"],
])("%s is sent %s", (url, variable) => {
  expect(commandFor({ url, headers: { "x-api-key": "practice-key" } })).toContain(`"${variable}"`);
});
