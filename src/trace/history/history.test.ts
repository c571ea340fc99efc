import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TraceIndex } from "../exchanges";
import { TextPacker } from "../packed-text";
import { changesBetween } from "./changes";
import { ModelCalls } from "./model-calls";
import { pairsOf } from "./pairs";

const user = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content });

/** Each entry is a request's body and its reply's text; with no text, the request gets a 529. */
function traceOf(entries, path = "messages") {
  const packer = new TextPacker();
  return entries.flatMap(([body, text], at) => {
    const request = at + 1;
    const content = [{ type: "text", text }];
    const reply = { id: `r${request}`, content, stop_reason: "end_turn", status: "completed" };
    const sent = JSON.stringify(Array.isArray(body) ? { messages: body } : body);
    const url = `https://host/v1/${path}`;
    return [
      { type: "request", method: "POST", url, headers: {}, body: packer.pack(request, sent) },
      { type: "response", status: text ? 200 : 529, headers: {} },
      { type: "chunk", text: JSON.stringify({ ...reply, output: [said(text)] }) },
      { type: "end", how: "complete" },
    ].map((event) => ({ ...event, request, at: 0 }));
  });
}

const callsOf = (...args) => new ModelCalls(new TraceIndex(traceOf(...args)));
const parents = (calls) => [...calls].map(({ continues }) => continues?.exchange.request);
const kinds = (calls, request) => calls.changes(calls.call(request)).map(({ kind }) => kind);

describe("which call a call continues", () => {
  test("interleaved conversations that get the same replies", () => {
    const calls = callsOf([
      [[user("a")], "OK"],
      [[user("b")], "OK"],
      [[user("a"), said("OK"), user("more")], "OK"],
      [[user("b"), said("OK"), user("more")], "OK"],
    ]);
    expect(parents(calls)).toEqual([undefined, undefined, 1, 2]);
    expect(kinds(calls, 3)).toEqual(["resent", "new", "new"]);
  });

  test("a retry, then the turn taken back", () => {
    const start = [user("a"), said("1")];
    const calls = callsOf([
      [[user("a")], "1"],
      [[...start, user("b")]],
      [[...start, user("b")]],
      [[...start, user("c")], "2"],
    ]);
    expect(parents(calls)).toEqual([undefined, 1, 2, 1]);
  });

  test("a summary request, then the compacted history", () => {
    const history = [user("a"), said("1"), user("b"), said("2")];
    const calls = callsOf([
      [history.slice(0, 1), "1"],
      [history.slice(0, 3), "2"],
      [{ system: "Summarise.", messages: [...history, user("Go.")] }, "short"],
      [[user("short"), ...history.slice(2), user("c")], "3"],
    ]);
    expect(parents(calls)).toEqual([undefined, 1, 2, 2]);
    expect(kinds(calls, 4)).toEqual(["edited", "dropped", "resent", "new", "new"]);
  });

  test("one question put to two agents", () => {
    const ask = (system) => [{ system, messages: [user("a")] }, system];
    expect(parents(callsOf([ask("poet"), ask("critic")]))).toEqual([undefined, undefined]);
  });

  test("a history that the server keeps", () => {
    const next = (n) => [{ previous_response_id: `r${n}`, input: `q${n}` }, `a${n}`];
    const calls = callsOf([[{ input: "q0" }, "a0"], next(1), next(2)], "responses");
    const { messages } = calls.conversation(calls.call(3));
    expect(messages.map(({ text }) => text)).toEqual(["q0", "a0", "q1", "a1", "q2"]);
  });

  test("is the same whether events come at once or one by one", () => {
    const history = [];
    const entries = Array.from({ length: 40 }, (_, n) => {
      const entry = [[...history, user(`q${n}`)], `a${n}`];
      history.push(user(`q${n}`), said(`a${n}`));
      return entry;
    });
    const index = new TraceIndex();
    const calls = new ModelCalls(index);
    for (const event of traceOf(entries)) {
      index.add([event]);
      parents(calls);
    }
    expect(parents(calls)).toEqual(entries.map((_, n) => n || undefined));
    const [second, last] = [2, 40].map((n) => calls.conversation(calls.call(n)).messages);
    expect(last[1]).toBe(second[1]);
  });
});

test("changes account for every message of both lists, in order", () => {
  const pool = Array.from({ length: 900 }, (_, n) => ({
    role: n % 2 ? "user" : "assistant",
    text: String(n),
    calls: [],
    results: [],
  }));
  const list = fc.array(fc.constantFrom(...pool.slice(0, 6)));
  fc.assert(
    fc.property(list, list, (before, after) => {
      const changes = changesBetween(before, after);
      const but = (kind) => changes.filter((change) => change.kind !== kind);
      expect(but("new").map((change) => change.was ?? change.message)).toEqual(before);
      expect(but("dropped").map((change) => change.message)).toEqual(after);
    }),
    { seed: 1, examples: [[pool.slice(0, 450), pool.slice(450)]] },
  );
});

test("pairs join calls to results and name what is broken", () => {
  const asks = (...ids) => ({ ...said(), text: "", calls: ids.map((id) => ({ id })), results: [] });
  const gives = (...ids) => ({
    ...user(),
    text: "",
    calls: [],
    results: ids.map((id) => ({ id })),
  });
  const talk = { ...gives(), text: "Well?" };
  const messages = [asks("a", "b"), gives("a"), gives("b"), asks("a", "c", "d"), gives("a", "x")];
  expect(pairsOf([...messages, talk, gives("d")]).map(({ id, broken }) => [id, broken])).toEqual([
    ["a", undefined],
    ["b", undefined],
    ["a", undefined],
    ["c", "unanswered"],
    ["d", "late"],
    ["x", "orphaned"],
  ]);
});
