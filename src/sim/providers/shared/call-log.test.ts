import { expect, test } from "vitest";
import { CallLog } from "./call-log";

const said = (texts) => ({
  system: "",
  tools: [],
  messages: [...texts].map((text) => ({ role: "user", text, calls: [], results: [] })),
});

test("gives back each conversation as it was, through edits and other threads", () => {
  const log = new CallLog();
  const conversations = ["a", "ab", "x", "abc", "ab", "aZc", "xy", "abcd", ""].map(said);
  for (const conversation of conversations) log.add(structuredClone(conversation));
  expect(log.calls).toEqual(conversations);
});

test("keeps one copy of a message that is sent again", () => {
  const log = new CallLog();
  for (const texts of ["ab", "x", "abc", "aZ"]) log.add(said(texts));
  expect(log.calls[2].messages[1]).toBe(log.calls[0].messages[1]);
  expect(log.calls[3].messages[0]).toBe(log.calls[0].messages[0]);
});
