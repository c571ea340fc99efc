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
  onException: (listener) => process.on("uncaughtException", listener),
  onRejection: (listener) => process.on("unhandledRejection", listener),
});
