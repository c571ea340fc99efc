import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../listen";
import { sendFiles } from "./send-files";

test("a file is read once for each of its versions, and a failed read is tried again", async () => {
  const file = { version: "1", text: "first" };
  let reads = 0;
  const read = () => (reads++, Buffer.from(file.text));
  const server = createServer(sendFiles(() => ({ version: file.version, read })));
  const port = await listen(server, { port: 0 }, 0);
  onTestFinished(() => void server.close());
  const get = async () => (await fetch(`http://127.0.0.1:${port}/a.txt`)).text();

  expect([await get(), await get(), reads]).toEqual(["first", "first", 1]);
  Object.assign(file, { version: "2", text: undefined });
  expect(await get()).toBe("The file could not be read.");
  file.text = "";
  expect(await get()).toBe("");
});
