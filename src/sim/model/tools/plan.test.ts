import { describe, expect, test } from "vitest";
import { AUTO, message, talk, tool, TOOLS } from "../fixtures";
import { practiceModel } from "../practice-model";

const RESULTS = {
  read_file: "a - b",
  find_user: '{"id":"u_7"}',
  list_files: "a.ts\nsrc/b.ts",
  calculator: "5",
};
const run = ({ name }) => RESULTS[name] ?? "18°C";

test.each([
  ["What's the weather in Paris and Tokyo?", [["get_weather Paris", "get_weather Tokyo"]]],
  ["weather in paris and new york", [["get_weather paris", "get_weather new york"]]],
  ["Is it raining in Berlin, Germany?", [["get_weather Berlin"]]],
  ["How hot is it in Cairo in fahrenheit?", [["get_weather Cairo|fahrenheit"]]],
  ["What's the weather and time in Oslo?", [["get_weather Oslo", "get_time Oslo"]]],
  [["Weather in Rome?", "And in Lima?"], [["get_weather Lima"]]],
  [["I live in Oslo", "Do I need an umbrella?"], [["get_weather Oslo"]]],
  ["Weather in Oslo? Based on the weather, do I need an umbrella?", [["get_weather Oslo"]]],
  ["Who created Ruby? Search first.", [["search Who created Ruby"]]],
  ["Call `list_files` and `run_tests`.", [["list_files", "run_tests"]]],
  ["Add 2 and 3, then multiply the result by 4", [["calculator 2 + 3"], ["calculator 5 * 4"]]],
  ["Read n.txt then email it to b@x.com", [["read_file n.txt"], ["send_email b@x.com|a - b"]]],
  [
    "Email b@x.com saying the weather is nice and I am late.",
    [["send_email b@x.com|the weather is nice and I am late"]],
  ],
  [
    "Look up the weather in Oslo and save it to w.txt",
    [["get_weather Oslo"], ["write_file w.txt|18°C"]],
  ],
  ["Get the orders of al@x.com", [["find_user al@x.com"], ["get_orders u_7"]]],
  ["Convert 100 USD to EUR", [["convert_currency 100|USD|EUR"]]],
  ["How much is 100 USD in EUR?", [["convert_currency 100|USD|EUR"]]],
  ["Run the tests and make them pass.", [["run_tests"]]],
  ["Make the tests pass.", [["run_tests"]]],
  ["list src", [["list_files src"]]],
  ["list files", [["list_files"]]],
  ["What was churn in Q3 2026?", [["get_kpi churn_rate|Q3 2026"]]],
  [
    "Book a table at Luigi's for 4 guests on March 3, 2027 at 7pm, outdoor",
    [["book_table Luigi's|4|2027-03-03|19:00|true"]],
  ],
  ["Who won the World Cup in 2018?", [["search Who won the World Cup in 2018"]]],
  ["Find information about black holes", [["search black holes"]]],
  [
    "List the files and read each of them",
    [["list_files"], ["read_file a.ts", "read_file src/b.ts"]],
  ],
  [
    "Replace - with + in s.ts and run the tests",
    [["read_file s.ts"], ["write_file s.ts|a + b"], ["run_tests"]],
  ],
  ["Replace x with y in s.ts and run the tests", [["read_file s.ts"]]],
  ["Create h.txt containing Hello, world!", [["write_file h.txt|Hello, world!"]]],
  ["Create a.txt with the text: Hi. Read b.txt.", [["write_file a.txt|Hi", "read_file b.txt"]]],
  ["Copy a.txt to b.txt", [["read_file a.txt"], ["write_file b.txt|a - b"]]],
  [
    "Delete a.txt, b.txt and c.txt",
    [["delete_file a.txt", "delete_file b.txt", "delete_file c.txt"]],
  ],
  ["Read a.txt and delete b.txt", [["read_file a.txt", "delete_file b.txt"]]],
  ["Read a.txt and delete a.txt", [["read_file a.txt"], ["delete_file a.txt"]]],
])("calls for %j", (lines, rounds) =>
  expect(talk(lines, { tools: TOOLS, run }).rounds).toEqual(rounds),
);

test.each([
  "Hello!",
  "Thanks, that's great",
  "I like sunny weather",
  "What is my name?",
  "Write a poem about cats",
  "Don't delete a.txt",
  "Do not use any tools. Weather in Oslo?",
])("calls nothing for %j", (line) => expect(talk(line, { tools: TOOLS }).rounds).toEqual([]));

test.each([
  ["subtract 3 from 10", [["subtract 10|3"]]],
  [
    'In a.ts replace "a - b" with "a + b", then run the tests.',
    [["edit_file a.ts|a - b|a + b"], ["bash npm test"]],
  ],
  ["List the files", [["bash ls"]]],
  ["Roll the dice twice", [["dice_roll", "dice_roll"]]],
  ["Look up the book with ISBN 0-7653-1178-X", [["get_book_info 0-7653-1178-X"]]],
  ["Add eggs and bread to the todo list", [["add_todo eggs", "add_todo bread"]]],
  ["Find flights to Rome from New York", [["search_flights New York|Rome"]]],
])("with other tools, calls for %j", (line, rounds) => {
  const tools = [
    tool("subtract", "", { x: "number", y: "number" }),
    tool("edit_file", "Replace text", { path: "string", old_str: "string", new_str: "string" }),
    tool("bash", "Run a shell command", { command: "string" }),
    tool("dice_roll", "Roll a die"),
    tool("get_book_info", "Look up a book", { isbn: "string" }),
    tool("add_todo", "Add an item to the todo list", { item: "string" }),
    tool("search_flights", "Find flights", { origin: "string", destination: "string" }),
  ];
  expect(talk(line, { tools }).rounds).toEqual(rounds);
});

test.each([
  ["What was revenue last month?", "get_kpi revenue|last month"],
  ["Show the KPI active users for Q2", "get_kpi active_users|Q2"],
  ["What was the salary KPI in 2026-Q3?", "get_kpi salary|2026-Q3"],
])("takes a free value from the system prompt's list, or else the request: %j", (line, call) => {
  const tools = [tool("get_kpi", "Look up a KPI", { metric: "string", period: "string" })];
  expect(talk(line, { tools, system: "Allowed metrics: revenue, active_users." }).rounds).toEqual([
    [call],
  ]);
});

test("answers the part that needs no tool as well", () => {
  const { text } = talk("What's 2+2 and what's the weather in Rome?", {
    tools: TOOLS.slice(0, 1),
    run,
  });
  expect(text).toBe("2+2 = 4.\nget_weather(Rome) returned: 18°C");
});

test("uses the results in its answer", () => {
  const { text } = talk("Weather in Oslo and Rome?", {
    tools: TOOLS,
    run: ({ input }) => `${input.city.length}°`,
  });
  expect(text).toBe("get_weather(Oslo) returned: 4°\nget_weather(Rome) returned: 4°");
});

test("does not repeat a call that a script made for it", () => {
  const messages = [
    message("user", "Weather in Paris?"),
    message("assistant", "", {
      calls: [{ id: "1", name: "get_weather", input: { city: "Paris, FR" } }],
    }),
    message("user", "", { results: [{ id: "1", text: "9°C", isError: false }] }),
  ];
  expect(practiceModel({ system: "", messages, tools: TOOLS }, AUTO).text).toContain("9°C");
});

describe("demands", () => {
  const turn = (text, demands) =>
    practiceModel(
      { system: "", messages: [message("user", text)], tools: TOOLS },
      { ...AUTO, ...demands },
    );

  test("none", () =>
    expect(turn("Weather in Oslo?", { toolChoice: "none" }).calls).toBeUndefined());
  test("any", () => expect(turn("Hello", { toolChoice: "any" }).calls).toHaveLength(1));
  test("a named tool", () => {
    const { calls } = turn("Weather in Oslo?", { toolChoice: { name: "get_time" } });
    expect(calls).toEqual([{ name: "get_time", input: { city: "Oslo" } }]);
  });
  test("one call at a time", () => {
    const { rounds } = talk("Weather in Oslo and Rome?", { tools: TOOLS, parallelCalls: false });
    expect(rounds).toEqual([["get_weather Oslo"], ["get_weather Rome"]]);
  });
});

describe("after an error", () => {
  const failingOnce = (error) => {
    let count = 0;
    return () => (count++ === 0 ? error : "fine");
  };

  test.each([
    ["Weather in Pariss", "Unknown city 'Pariss'. Did you mean 'Paris'?", "get_weather Paris"],
    [
      "Weather in Rom",
      '{"ok":false,"error":"city must be one of: Oslo, Rome"}',
      "get_weather Rome",
    ],
    ["Weather in Oslo", "Error: busy, try again", "get_weather Oslo"],
    ["Convert 900 USD to EUR", "Error: amount must be at most 500", "convert_currency 500|USD|EUR"],
  ])("retries %j as %j says", (line, error, retry) => {
    const { rounds, text } = talk(line, { tools: TOOLS, run: failingOnce(error) });
    expect(rounds.slice(1)).toEqual([[retry]]);
    expect(text).toMatch(/^[^\n]* returned: fine$/);
  });

  test.each(["ENOENT: no such file", "The user denied this. Try again later."])(
    "stops and says so: %j",
    (error) => {
      const { rounds, text } = talk("Read a.txt then email it to b@x.com", {
        tools: TOOLS,
        run: () => error,
      });
      expect(rounds).toEqual([["read_file a.txt"]]);
      expect(text).toBe(`read_file(a.txt) failed: ${error}`);
    },
  );

  test("gives up on an error that stays", () => {
    const { rounds, text } = talk("Weather in Oslo", {
      tools: TOOLS,
      run: () => "Error: try again",
    });
    expect(rounds).toHaveLength(2);
    expect(text).toContain("failed");
  });
});
