import { format, inspect } from "node-inspect-extracted";
import { world } from "../world/current";
import { drawTable } from "./table";

const createState = () => ({
  indent: "",
  counts: new Map<string, number>(),
  timers: new Map<string, number>(),
});
const state = () => world.part(createState);

const printer =
  (stream: "stdout" | "stderr") =>
  (...values: unknown[]) => {
    const { indent } = state();
    const text = format(...values);
    world.print(stream, `${indent ? text.replace(/^/gm, indent) : text}\n`);
  };
const log = printer("stdout");
const error = printer("stderr");

function group(...label: unknown[]): void {
  if (label.length > 0) log(...label);
  state().indent += "  ";
}

function timeLog(label = "default", ...values: unknown[]): void {
  const startedAt = state().timers.get(label);
  if (startedAt === undefined) return error(`Warning: No such label '${label}'`);
  const ms = world.clock.now - startedAt;
  log("%s: %s", label, ms < 1000 ? `${ms}ms` : `${(ms / 1000).toFixed(3)}s`, ...values);
}

/** Prints as Node's console does, into the trace. */
export const console = {
  log,
  info: log,
  debug: log,
  warn: error,
  error,
  dir: (value: unknown, options?: object) => log("%s", inspect(value, options)),
  table: (rows: unknown, columns?: string[]) =>
    log(typeof rows === "object" && rows ? drawTable(rows, columns) : rows),
  trace: (...values: unknown[]) =>
    error(new Error(format(...values)).stack?.replace("Error", "Trace")),
  assert(condition: unknown, ...values: unknown[]) {
    if (!condition) error(`Assertion failed${values.length > 0 ? `: ${format(...values)}` : ""}`);
  },
  group,
  groupCollapsed: group,
  groupEnd: () => void (state().indent = state().indent.slice(2)),
  count(label = "default") {
    const { counts } = state();
    log("%s: %d", label, counts.set(label, (counts.get(label) ?? 0) + 1).get(label));
  },
  countReset: (label = "default") => void state().counts.delete(label),
  time: (label = "default") => void state().timers.set(label, world.clock.now),
  timeLog,
  timeEnd(label = "default") {
    timeLog(label);
    state().timers.delete(label);
  },
  // The trace keeps all that was printed.
  clear() {},
};
