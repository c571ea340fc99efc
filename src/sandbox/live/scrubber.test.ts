import fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "../../trace/replies/read-reply";
import { HIDDEN_KEY, Scrubber } from "./scrubber";

const KEY = 'sk-Test/a+b"c\\d_0123';

async function piecesOf(key, chunks, status = 200, headers = {}) {
  const body = new ReadableStream({
    start: (controller) => (chunks.forEach((c) => controller.enqueue(c)), controller.close()),
  });
  const pieces = [];
  for await (const text of new Scrubber(key).body(new Response(body, { status, headers })))
    pieces.push(text);
  return pieces;
}

const inJson = (text) => JSON.stringify(text).slice(1, -1);
const SPELLINGS = [
  KEY,
  inJson(KEY),
  inJson(inJson(KEY)),
  inJson(KEY).replaceAll("/", "\\/"),
  encodeURIComponent(KEY),
  [...KEY].map((c) => `\\u00${c.charCodeAt(0).toString(16).toUpperCase()}`).join(""),
];

test("the key goes however it is spelt and wherever the bytes are cut; the rest stays", async () => {
  const filler = fc.constantFrom("", " ", "é😀", "sk-Test", "x".repeat(500), "\n\n");
  const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(filler, fc.constantFrom(...SPELLINGS), filler, cuts, async (a, key, b, at) => {
      const bytes = Buffer.from(a + key + b + key);
      const chunks = [];
      for (let from = 0; from < bytes.length;)
        chunks.push(bytes.subarray(from, (from += at[chunks.length % at.length])));
      expect((await piecesOf(KEY, chunks)).join("")).toBe(a + HIDDEN_KEY + b + HIDDEN_KEY);
    }),
    { seed: 7, numRuns: 200 },
  );
});

const STREAM = { "content-type": "text/event-stream" };
const frameOf = (event) => `data: ${JSON.stringify(event)}\n\n`;
const STREAMS = {
  messages: [
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    (text) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }),
  ],
  responses: [
    { output_index: 0, item: { type: "message", role: "assistant" } },
    (delta) => ({ type: "response.output_text.delta", output_index: 0, delta }),
  ],
  chat: [{}, (content) => ({ choices: [{ delta: { content } }] })],
};

test.each(Object.keys(STREAMS))("on %s, a key that is spread over events goes too", async (api) => {
  const [opening, deltaOf] = STREAMS[api];
  const said = async (text, size) => {
    const deltas = text.match(new RegExp(`.{1,${size}}`, "g")).map(deltaOf);
    const stream = [opening, ...deltas].map(frameOf).join("event: ping\ndata: {}\n\n");
    const chunks = stream.match(/[^]{1,23}/g).map((chunk) => Buffer.from(chunk));
    const out = (await piecesOf(KEY, chunks, 200, STREAM)).join("");
    return { unchanged: out === stream, text: readReply(api, out).message.text };
  };
  for (let size = 1; size <= KEY.length; size++) {
    const { text } = await said(`It is ${KEY}${KEY}, or sk-Te`, size);
    expect(text).toMatch(/^It is (s?k?\[key hidden\]){2}, or sk-Te$/);
    expect((await said(`Not ${KEY.slice(0, -1)}!`, size)).unchanged).toBe(true);
  }
});

test("a whole event is not held back", async () => {
  const frames = ['data: {"a":"s"}\n\n', "data: [DONE]\n\n"];
  expect(
    await piecesOf(
      KEY,
      frames.map((frame) => Buffer.from(frame)),
      200,
      STREAM,
    ),
  ).toEqual(frames);
});

test("a key as short as a word is taken out of errors, but not out of answers", async () => {
  const chunks = [Buffer.from("I run on ollama.\n")];
  expect(await piecesOf("ollama", chunks)).toEqual(["I run on ollama.\n"]);
  expect(await piecesOf("ollama", chunks, 401)).toEqual([`I run on ${HIDDEN_KEY}.\n`]);
});

test("a header that is named after the key goes", () => {
  const headers = new Headers({ "x-sk-Abc12345": "1", via: "sk-Abc12345" });
  expect(new Scrubber("sk-Abc12345").headers(headers)).toEqual({ via: HIDDEN_KEY });
});
