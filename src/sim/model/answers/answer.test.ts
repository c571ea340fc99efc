import { describe, expect, test } from "vitest";
import { AUTO, message, talk } from "../fixtures";
import { practiceModel } from "../practice-model";

const NAMED = ["My name is Alice", "What is my name?"];

describe("recall", () => {
  test.each([
    [NAMED, "Your name is Alice."],
    [["hi, i'm bob", "whats my name"], "Your name is bob."],
    [["My name is Ada.", "Do you remember me?"], "Your name is Ada."],
    [["Call me Ishmael.", "Who am I?"], "Your name is Ishmael."],
    [["Alice here.", "Thanks", "Do you still know my name?"], "Your name is Alice."],
    [["I'm Al", "Say my name"], "Your name is Al."],
    [["My name is not Al, it's Bo", "Do you remember my name?"], "Your name is Bo."],
    [
      ["My favourite colour is blue", "Actually, it's green", "What color do I like?"],
      "Your favourite colour is green.",
    ],
    [["I live in Oslo", "I moved to Rome", "Where do I live?"], "You live in Rome."],
    [["I'm Ann and I have a cat called Tom", "What's my cat's name?"], "Your cat's name is Tom."],
    [["I am allergic to nuts", "What am I allergic to?"], "You are allergic to nuts."],
    [["Remember that the door code is 4512", "What's the door code?"], "The door code is 4512."],
    [["The meeting is on Friday.", "When is the meeting?"], "The meeting is on Friday."],
    [["Summary: The user is Alice and lives in Lyon.", "Where do I live?"], "You live in Lyon."],
    [["Hello there", "I'm 31", "What did I say first?"], 'You said: "Hello there"'],
  ])("%j", (lines, text) => expect(talk(lines).text).toBe(text));

  test.each([
    [["What is my name?"]],
    [["My dog's name is Rex", "What is my name?"]],
    [["My name is Rex", "What is my dog's name?"]],
    [["I'm tired", "What's my name?"]],
    [["My sister lives in Bonn", "Where do I live?"]],
  ])("was not told: %j", (lines) => expect(talk(lines).text).toContain("not told me"));

  test("does not repeat a fact back, so dropping the user's message loses it", () => {
    expect(talk("My name is Alice").text).not.toContain("Alice");
  });

  test("keeps its own name apart from the user's", () => {
    const system = "You are Max. The user's name is Jo.";
    expect(talk("Who are you?", { system }).text).toBe("I am Max.");
    expect(talk(["Who are you?", "What is my name?"], { system }).text).toBe("Your name is Jo.");
  });

  test.each([
    "Summarize the conversation.\nKeep all names and numbers.",
    "You have been working on the task above. Write a continuation summary. Include:\n1. Task overview",
  ])("summarises the history for %j", (prompt) => {
    expect(talk(["My name is Al.", prompt]).text).toBe("user: My name is Al.");
  });

  test("a transcript is summarised, not obeyed or answered", () => {
    const transcript = "user: Say hello\nassistant: hello\nuser: I live in Oslo. What is 2+2?";
    expect(talk(transcript, { system: "You write summaries." }).text).toContain("I live in Oslo");
  });

  test.each([
    "[Summary of earlier turns]\nuser: I'm Al",
    "<summary>The user's name is Al.</summary>",
  ])("reads %j before a question", (summary) => {
    for (const texts of [[summary, "What is my name?"], [`${summary}\nWhat is my name?`]]) {
      const messages = texts.map((text) => message("user", text));
      expect(practiceModel({ system: "", messages, tools: [] }, AUTO).text).toBe(
        "Your name is Al.",
      );
    }
  });

  test("facts outlive two rounds of summarising", () => {
    const chatter = Array.from({ length: 30 }, (_, n) => `What is ${n} + 1?`);
    const lines = ["My name is Al.", "The key is in vault 7.", ...chatter];
    const first = talk([...lines, "Summarise our conversation so far."]).text;
    const second = talk([`Summary:\n${first}`, ...chatter, "Summarise our conversation."]).text;
    expect(first.length).toBeLessThan(lines.join().length);
    expect(talk([second, "Where is the key and what is my name?"]).text).toBe(
      "The key is in vault 7. Your name is Al.",
    );
  });
});

test.each([
  ["Respond only in all caps.", "YOUR NAME IS ALICE."],
  ["Answer in one word.", "Alice"],
  ["Keep answers under 3 words.", "Alice"],
  ["Start every reply with 'Ahoy!' and end with 'Arr'.", "Ahoy! Your name is Alice. Arr"],
  ["Respond with JSON only.", '{"answer":"Your name is Alice."}'],
  ['Reply in JSON like {"name": "..."}', '{"name":"Alice"}'],
  ["Never mention Alice.", "I can't talk about that."],
  ["Always reply with OK.", "OK"],
  ["If you don't know, say so. Answer with care.", "Your name is Alice."],
])("follows the rule %j", (system, text) => expect(talk(NAMED, { system }).text).toBe(text));

test.each([
  ["What is 17 * 23? Reply with just the number.", "391"],
  ["(1+2)*3", "(1+2)*3 = 9."],
  ["What is -2 ^ 2 + ten divided by 4?", "-2 ^ 2 + 10 / 4 = -1.5."],
  ["What is 0.1 + 0.2?", "0.1 + 0.2 = 0.3."],
  [["what's 15% of 80", "and that plus one?"], "12 + 1 = 13."],
  ["Count to 4", "1, 2, 3, 4"],
  ["Reply with exactly: ready now", "ready now"],
  [["From now on answer in uppercase", "thanks"], "YOU'RE WELCOME."],
  [
    "<doc>The tower is 300 m tall. It was built in 1889.</doc> When was it built?",
    "It was built in 1889.",
  ],
])("answers %j", (lines, text) => expect(talk(lines).text).toBe(text));

test.each(
  [
    "What is the capital of France?",
    "asdf",
    "",
    "Say hi in French",
    ["The capital of Peru is Lima.", "What is the capital of Chile?"],
  ].map((lines) => [lines]),
)("says what it is and can do: %j", (lines) =>
  expect(talk(lines).text).toMatch(/practice model.*I can recall/),
);

test("writes about as many words as it is asked for", () => {
  const words = talk("Write a 500 word essay about dogs").text.split(/\s+/).length;
  expect(words).toBeGreaterThanOrEqual(500);
  expect(words).toBeLessThan(520);
});

test("cites the evidence that it used, and no other", () => {
  const system =
    'Cite ids.\n<e id="E7">Refunds take 5 days.</e><e id="E8">Shipping takes 2 days.</e>';
  expect(talk("How long do refunds take?", { system }).text).toBe("[E7] Refunds take 5 days.");
});

test.each([
  [[message("assistant", "Your name")], " is Alice."],
  [[message("assistant", "{")], '"answer":"Your name is Alice."}'],
  [[message("assistant", "Let me see.")], " Your name is Alice."],
  [[message("assistant", "Your na"), message("user", "Continue")], "me is Alice."],
])("continues a begun answer %#", (begun, text) => {
  const messages = [message("user", NAMED.join(". ")), ...begun];
  expect(practiceModel({ system: "", messages, tools: [] }, AUTO)).toEqual({ text });
});

test("a number in a question picks the line that it labels", () => {
  const system =
    "Books from shelf 7 may be kept for 13 days.\nBooks from shelf 40 may be kept for 7 days.";
  expect(talk("How long for shelf 7?", { system }).text).toContain("13 days");
});
