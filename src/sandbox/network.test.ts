import { expect, test } from "vitest";
import { createNodeSandbox } from "./node/sandbox";
import { testInSandbox } from "./test-checks";
import { programOf } from "./test-programs";

// Each case is a check that runs inside the sandbox, where the network and virtual time meet.
const CASES = {
  "routes match by method and path, and the latest wins": `
    sim.route("GET https://a.test/items/:id", () => new Response("old"));
    sim.route("GET https://a.test/items/:id", (request, { params }) => Response.json({ ...params, url: request.url }));
    sim.route("POST https://a.test/echo", async (request) => Response.json(await request.json(), { status: 201 }));
    expect(await (await fetch("https://a.test/items/a%20b?x=1")).json()).toEqual({ id: "a b", url: "https://a.test/items/a%20b?x=1" });
    const posted = await fetch("https://a.test/echo", { method: "post", headers: { "X-Key": "k" }, body: '{"a":"é"}' });
    expect([posted.status, await posted.json()]).toEqual([201, { a: "é" }]);
    expect((await fetch("https://a.test/echo")).status).toBe(404);
    expect(sim.requests[1]).toMatchObject({ method: "POST", headers: { "x-key": "k" }, body: { a: "é" }, status: 201 });
    await expect(fetch("https://b.test/")).rejects.toThrow(/unknown host b.test/);
    expect(sim.requests[3].status).toBe(0);`,

  "a limit slides, rounds retry-after up and does not count refusals": `
    sim.limit("a.test", { requests: 2, perMs: 10_000 });
    const seen = [];
    for (const wait of [0, 4000, 500, 5499, 1, 1]) {
      await sleep(wait);
      const { status, headers } = await fetch(OK);
      seen.push([status, headers.get("retry-after"), headers.get("x-ratelimit-remaining")]);
    }
    expect(seen).toEqual([[200, null, "1"], [200, null, "0"], [429, "6", "0"], [429, "1", "0"], [200, null, "0"], [429, "4", "0"]]);`,

  "faults come one a request, before the handler": `
    sim.fail("/ok", 500, { status: 429, retryAfter: 20 }, { status: 503, retryAfter: 5, asDate: true }, "drop", "hang");
    expect((await fetch(OK)).status).toBe(500);
    expect((await fetch(OK)).headers.get("retry-after")).toBe("20");
    expect(Date.parse((await fetch(OK)).headers.get("retry-after")) - Date.now()).toBe(5000);
    await expect(fetch(OK)).rejects.toThrow(TypeError);
    await expect(fetch(OK, { signal: AbortSignal.timeout(900) })).rejects.toMatchObject({ name: "TimeoutError" });
    expect([handled, sim.requests[4].endedAt]).toEqual([0, 900]);
    expect(() => sim.fail("/ok", "hnag")).toThrow(/not a fault/);`,

  "a lost or late reply was handled all the same": `
    sim.fail("/ok", "lost");
    await fetch(OK, { signal: AbortSignal.timeout(100) }).catch(() => {});
    sim.delay("/ok", 3000);
    await fetch(OK, { signal: AbortSignal.timeout(100) }).catch(() => {});
    await fetch(OK);
    expect([handled, sim.now, sim.requests.map((r) => r.status)]).toEqual([3, 3200, [0, 0, 200]]);`,

  "a route's stream arrives as it is written, and can stall or be cut": `
    sim.route("GET https://a.test/events", () => new Response(new ReadableStream({
      async start(stream) { for (const n of [1, 2]) { await sleep(100); stream.enqueue(new TextEncoder().encode("data: " + n + "\\n\\n")) } stream.close() },
    }), { headers: { "content-type": "text/event-stream" } }));
    const times = [];
    for await (const _ of (await fetch("https://a.test/events")).body) times.push(sim.now);
    expect(times).toEqual([100, 200]);
    sim.fail("/events", "cut", "stall");
    expect(await (await fetch("https://a.test/events")).text()).toBe("data: 1\\n\\n");
    const stalled = await fetch("https://a.test/events", { signal: AbortSignal.timeout(5000) });
    await expect(stalled.text()).rejects.toMatchObject({ name: "TimeoutError" });`,

  "a handler that throws is a 500, and a redirect is followed": `
    sim.route("GET https://a.test/bug", () => { throw new Error("oops") });
    sim.route("GET https://a.test/moved", () => Response.redirect(OK));
    expect((await fetch("https://a.test/bug")).status).toBe(500);
    expect(sim.output[0]).toContain("oops");
    expect(await fetch("https://a.test/moved")).toMatchObject({ status: 200, redirected: true, url: OK });`,

  "a body that has arrived beats any later timer": `
    for (const read of [(r) => r.json(), (r) => r.clone().text(), (r) => r.blob().then((b) => b.text()),
      (r) => new Response(r.body).arrayBuffer(), (r) => r.body.pipeThrough(new TextDecoderStream()).getReader().read()]) {
      const late = sleep(1).then(() => "late");
      expect(await Promise.race([fetch(OK).then(read), late])).not.toBe("late");
    }`,

  "streams and blobs can be made from others while the built-ins are locked": `
    const [left, right] = (await fetch(OK)).body.pipeThrough(new TransformStream()).tee();
    expect(await new Response(left).text()).toBe(await new Response(right).text());
    expect(await new Blob(["abc"]).slice(1).text()).toBe("bc");
    expect(AbortSignal.any([AbortSignal.abort()]).aborted).toBe(true);
    expect(structuredClone(new DOMException("a", "AbortError"))).toBeDefined();`,

  "a body can be read once": `
    const response = await fetch(OK);
    await response.text();
    await expect(response.json()).rejects.toThrow(/already been read/);`,
};

const PRELUDE = `
  const OK = "https://a.test/ok"; let handled = 0;
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const arrange = () => sim.route("GET " + OK, () => Response.json({ n: ++handled }));`;

const arranged = Object.entries(CASES).map(([name, body]) => [name, `arrange(); ${body}`]);
testInSandbox("", PRELUDE, Object.fromEntries(arranged));

test.each([
  ['await fetch("https://api.openai.com/v1/models")', "stuck"],
  ['(async () => { await fetch("https://api.openai.com/v1/models") })()', "stuck"],
  [
    'await Promise.race([fetch("https://api.openai.com/v1/models"), new Promise((r) => setTimeout(r, 9))])',
    undefined,
  ],
])("a hung call in %s ends as %s", async (main, kind) => {
  const program = programOf(main, { setup: 'sim.fail("/v1", "hang")' });
  const { failure } = await createNodeSandbox().run(program);
  expect(failure?.kind).toBe(kind);
  expect(failure?.request).toBe(kind && 1);
});
