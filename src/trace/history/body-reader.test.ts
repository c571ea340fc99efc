import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequest } from "../requests/read-request";
import { BodyReader } from "./body-reader";
import { MessagePool } from "./message-pool";

const say = (role) => ({ role, content: `${role} ],"messages":[ `.repeat(60) });
const ITEMS = [
  ...["user", "assistant", "system"].map(say),
  { role: "tool", tool_call_id: "c", content: "1" },
  { type: "function_call", call_id: "c", name: "f", arguments: "{}" },
  { type: "function_call_output", call_id: "c", output: "1" },
  { type: "reasoning", summary: [] },
  { type: "item_reference" },
];

test.each(["messages", "responses", "chat"])(
  "%s: reading on gives what reading afresh does",
  (api) => {
    const step = fc.record({
      dropped: fc.nat(3),
      added: fc.array(fc.constantFrom(...ITEMS), { minLength: 4 }),
      tools: fc.constantFrom(undefined, [{ name: "a" }], [{ name: "b" }]),
    });
    fc.assert(
      fc.property(fc.array(step, { minLength: 8 }), (steps) => {
        const reader = new BodyReader(new MessagePool());
        let history = [];
        for (const { dropped, added, tools } of steps) {
          history = [...history.slice(0, history.length - dropped), ...added];
          const fields = { model: "m", system: "s", instructions: "i" };
          const body = { ...fields, [api === "responses" ? "input" : "messages"]: history, tools };
          const read = reader.read(api, JSON.stringify(body));
          expect(read).toEqual({ ...readRequest(api, body), fields: { ...fields, tools } });
        }
      }),
      { seed: 1, numRuns: 20 },
    );
  },
);
