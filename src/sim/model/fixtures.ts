import type { Message, Tool, ToolCall } from "../../trace/conversation";
import { practiceModel } from "./practice-model";
import type { Demands } from "./task";

/** What the practice model's tests share: a small agent loop and a box of tools. */

export function message(role: Message["role"], text: string, rest: Partial<Message> = {}): Message {
  return { role, text, calls: [], results: [], ...rest };
}

/** A parameter is a type's name or a schema; one whose name ends in "?" is optional. */
export function objectSchema(parameters: Record<string, string | object>) {
  const entries = Object.entries(parameters);
  const properties = entries.map(([name, type]) => [
    name.replace("?", ""),
    typeof type === "string" ? { type } : type,
  ]);
  const required = Object.keys(parameters).filter((name) => !name.endsWith("?"));
  return { type: "object", properties: Object.fromEntries(properties), required };
}

export function tool(name: string, description: string, parameters = {}): Tool {
  return { name, description, schema: objectSchema(parameters) };
}

export const AUTO: Demands = { toolChoice: "auto", parallelCalls: true };

interface Setting extends Partial<Demands> {
  system?: string;
  tools?: Tool[];
  run?(call: ToolCall): string;
}

/** Says each line in turn, running the tools that are called. Tells of the last line's turns. */
export function talk(lines: string | string[], setting: Setting = {}) {
  const { system = "", tools = [], run = () => "ok", ...demands } = setting;
  const messages: Message[] = [];
  let rounds: string[][] = [];
  for (const line of [lines].flat()) {
    messages.push(message("user", line));
    for (rounds = []; ;) {
      const turn = practiceModel({ system, messages, tools }, { ...AUTO, ...demands });
      const calls = (turn.calls ?? []).map((call, n) => ({
        ...call,
        id: `${messages.length}-${n}`,
      }));
      messages.push(message("assistant", turn.text ?? "", { calls }));
      if (calls.length === 0) break;
      if (rounds.length > 100) throw new Error("The model calls tools without end.");
      rounds.push(
        calls.map(({ name, input }) =>
          `${name} ${Object.values(input as object).join("|")}`.trim(),
        ),
      );
      const results = calls.map((call) => ({ id: call.id, text: run(call), isError: false }));
      messages.push(message("user", "", { results }));
    }
  }
  return { text: messages.at(-1)!.text, rounds };
}

export const TOOLS = [
  tool("get_weather", "Get the current weather for a city", {
    city: "string",
    "unit?": { enum: ["celsius", "fahrenheit"] },
  }),
  tool("get_time", "Current local time in a city", { city: "string" }),
  tool("calculator", "Evaluate an arithmetic expression", { expression: "string" }),
  tool("send_email", "Send an email", { to: "string", body: "string" }),
  tool("read_file", "Read a file", { path: "string" }),
  tool("write_file", "Write a file", { path: "string", content: "string" }),
  tool("list_files", "List files in a directory", { "path?": "string" }),
  tool("delete_file", "Delete a file", { path: "string" }),
  tool("run_tests", "Run the test suite"),
  tool("search", "Search the web", { query: "string" }),
  tool("find_user", "Look up a user by email", { email: "string" }),
  tool("get_orders", "List a user's orders", { user_id: "string" }),
  tool("convert_currency", "Convert money", { amount: "number", from: "string", to: "string" }),
  tool("get_kpi", "A business metric", {
    metric: { enum: ["revenue", "churn_rate"] },
    period: "string",
  }),
  tool("book_table", "Reserve a table", {
    restaurant: "string",
    guests: "integer",
    "date?": { type: "string", format: "date" },
    "time?": "string",
    "outdoor?": "boolean",
  }),
];
