import { expect, test } from "@playwright/test";
import { join } from "node:path";
import { cli, startServer, writeCourse } from "./support/course";

const setupFile = (code: string) =>
  join(writeCourse({ "setup.ts": `import { sim } from "harness-school";\n${code}` }), "setup.ts");

test("api serves what its setup arranged, under the key it was given", async () => {
  const setup = setupFile(`sim.fail("/v1/responses", 503); sim.model.reply("From the setup.");`);
  const { url, close } = await startServer("api", "--setup", setup, "--key", "class-key");
  const ask = (key: string) =>
    fetch(`${url}v1/responses`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ model: "gpt-5.5", input: "Hi" }),
    });
  expect((await ask("class-key")).status).toBe(503);
  expect((await ask("practice-key")).status).toBe(401);
  expect(await (await ask("class-key")).text()).toContain("From the setup.");
  await close();
});

test("api names the line of a setup that fails, and does not start", async () => {
  const { code, stderr } = await cli(
    "api",
    "--port",
    "0",
    "--setup",
    setupFile(`sim.fail("/", "oops");`),
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(/setup\.ts:2: .*"oops" is not a fault/);
});
