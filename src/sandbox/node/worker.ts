import { runInThisContext } from "node:vm";
import { parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter";
import { startRunner } from "../runner";

const { setImmediate, setTimeout, clearTimeout, performance, process } = globalThis;

startRunner({
  port: nodeEndpoint(parentPort!),
  realNow: () => performance.timeOrigin + performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  nextTask: (callback) => void setImmediate(callback),
  // Code inherits `import()` from the script that evaluated it, and a `vm` script has none. So text
  // that a program gives to `new Function`, such as a model's, cannot stumble on the real `node:fs`.
  runScript: runInThisContext("(script) => (0, eval)(script)"),
  onException: (listener) => process.on("uncaughtException", listener),
  onRejection: (listener) => process.on("unhandledRejection", listener),
});
