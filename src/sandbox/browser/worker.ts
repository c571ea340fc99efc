import { startRunner } from "../runner";

const listen = addEventListener.bind(globalThis);
const { performance, setTimeout, clearTimeout } = globalThis;

// Unlike `setTimeout`, a message to oneself has no least delay, and a hidden tab does not slow it.
const { port1, port2 } = new MessageChannel();
const tasks: (() => void)[] = [];
port1.onmessage = () => tasks.shift()?.();

listen(
  "message",
  ({ ports: [port] }: MessageEvent) =>
    startRunner({
      port: port!,
      realNow: () => performance.timeOrigin + performance.now(),
      after(ms, callback) {
        const timer = setTimeout(callback, ms);
        return () => clearTimeout(timer);
      },
      nextTask(callback) {
        tasks.push(callback);
        port2.postMessage(0);
      },
      onException: (listener) =>
        listen("error", (event: ErrorEvent) => {
          event.preventDefault();
          listener(event.error);
        }),
      onRejection: (listener) =>
        listen("unhandledrejection", (event: PromiseRejectionEvent) => {
          event.preventDefault();
          listener(event.reason);
        }),
    }),
  { once: true },
);
