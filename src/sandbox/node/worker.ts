import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter";
import { CodeCache } from "./code-cache";

const { setImmediate, setTimeout, clearTimeout, performance, process } = globalThis;

const cache = new CodeCache(workerData);
const runner = readFileSync(join(__dirname, "runner.js"), "utf8");
const { startRunner } = cache.run(
  `((exports) => {${runner}\nreturn exports})({})`,
  "runner",
) as typeof import("../runner");

// Code inherits `import()` from the script that evaluated it, and a `vm` script has none. So text
// that a program gives to `new Function`, such as a model's, cannot stumble on the real `node:fs`.
const evaluate = runInThisContext("(script) => (0, eval)(script)");

startRunner({
  port: nodeEndpoint(parentPort!),
  realNow: () => performance.timeOrigin + performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  nextTask: (callback) => void setImmediate(callback),
  runScript: (script, library) => (library ? cache.run(script, library) : evaluate(script)),
  onJobDone: () => cache.leave(),
  onException: (listener) => process.on("uncaughtException", listener),
  onRejection: (listener) => process.on("unhandledRejection", listener),
});
