import { Interface } from "../modules/node/readline";
import { world } from "../world/current";
import { performance } from "./date";

export const WORKING_DIRECTORY = "/project";

const LISTENER_METHODS = [
  "on",
  "once",
  "off",
  "addListener",
  "prependListener",
  "removeListener",
  "removeAllListeners",
  "listeners",
  "listenerCount",
  "emit",
] as const;

/** A program may keep `process.env` in a variable, and still sees each world's own values. */
const env = new Proxy({} as Record<string | symbol, string>, {
  get: (_, name) => Reflect.get(world.env, name),
  set: (_, name, value) => Reflect.set(world.env, name, String(value)),
  has: (_, name) => name in world.env,
  deleteProperty: (_, name) => Reflect.deleteProperty(world.env, name),
  ownKeys: () => Reflect.ownKeys(world.env),
  getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(world.env, name),
});

function writable(stream: "stdout" | "stderr") {
  return {
    isTTY: false,
    columns: 80,
    write(chunk: string | Uint8Array, ...rest: unknown[]) {
      if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
        throw new TypeError('The "chunk" argument must be a string, a Buffer or a Uint8Array.');
      }
      world.print(stream, typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
      const done = rest.at(-1);
      if (typeof done === "function") queueMicrotask(done as () => void);
      return true;
    },
  };
}

/** Read without readline, standard input gives one typed line at a time. */
const createLines = () => new Interface({});
const stdin = {
  isTTY: false,
  on(event: string, listener: (data?: string) => void) {
    const lines = world.part(createLines);
    if (event === "data") lines.on("line", (line) => listener(`${line}\n`));
    if (event === "end" || event === "close") lines.on("close", listener);
    return stdin;
  },
  once(event: string, listener: (data?: string) => void) {
    if (event !== "data") return stdin.on(event, listener);
    world.part(createLines).once("line", (line) => listener(`${line}\n`));
    return stdin;
  },
  pause: () => (world.part(createLines).pause(), stdin),
  resume: () => (world.part(createLines).resume(), stdin),
  setEncoding: () => stdin,
  async *[Symbol.asyncIterator]() {
    for await (const line of world.part(createLines)) yield `${line}\n`;
  },
};

/** The same in every browser and in Node, and nothing of the host's. */
export const process = {
  [Symbol.toStringTag]: "process",
  env,
  argv: ["node", `${WORKING_DIRECTORY}/main.ts`],
  platform: "linux",
  arch: "x64",
  pid: 1,
  version: "v20.19.0",
  versions: { node: "20.19.0" },
  stdin,
  stdout: writable("stdout"),
  stderr: writable("stderr"),
  cwd: () => WORKING_DIRECTORY,
  uptime: () => performance.now() / 1000,
  hrtime: { bigint: () => BigInt(performance.now()) * 1_000_000n },
  nextTick: (callback: (...args: unknown[]) => void, ...args: unknown[]) =>
    queueMicrotask(() => callback(...args)),
  emitWarning: (warning: unknown) => world.print("stderr", `Warning: ${warning}\n`),
  exit: (code?: number) => world.exit(Number(code ?? world.exitCode ?? 0)),
  get exitCode() {
    return world.exitCode;
  },
  set exitCode(code) {
    world.exitCode = code;
  },
};

for (const name of LISTENER_METHODS) {
  Reflect.set(process, name, (...args: unknown[]) => {
    const result = Reflect.apply(world.events[name], world.events, args);
    return result === world.events ? process : result;
  });
}
