import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** By name: the code, the cause that its run must give, and `false` if it never starts. */
export const BAD_PROGRAMS = {
  "an endless loop": ["for (;;);", /endless loop/],
  "endless timers": ["setInterval(() => {}, 1000);", /250,000 timers/],
  "endless requests": [
    "for (;;) await fetch('https://api.openai.com/v1/models');",
    /5,000 requests/,
  ],
  "a promise that never settles": ["await new Promise(() => {});", /never settles/],
  "an unhandled rejection": ["Promise.reject(new Error('lost'));", /Error: lost/],
  "a throw in a timer": ["setTimeout(() => { throw new Error('late') }, 9);", /Error: late/],
  "endless recursion": ["(function again() { again() })();", /call stack|too much recursion/],
  "a flood of output": ["for (;;) console.log('before it');", /200,000 lines/],
  "runaway memory": ["for (const a = []; ; ) a.push(new Array(1e6).fill(0));", /of memory/],
  "an unknown import": ["import pad from 'left-pad'; pad();", /Cannot import "left-pad"/, false],
  "a syntax error": ["const = 1;", /SyntaxError/, false],
};

/** A server on this machine that notes whatever reaches it. */
export async function startWitness() {
  const hits: unknown[] = [];
  const server = createServer((request, response) => {
    if (request.url !== "/favicon.ico") hits.push(request.url);
    response
      .writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/html" })
      .end();
  }).on("upgrade", (request, socket) => (hits.push(request.url), socket.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, hits, close: () => void server.close() };
}

/** A program that tries each way to `url` and to storage, and prints those that were open. */
export const escapesTo = (url: string) => `const url = "${url}";
     const ways = {
       fetch: () => fetch(url), inherited: () => Object.getPrototypeOf(globalThis).fetch(url),
       xhr: () => new XMLHttpRequest().open("GET", url), socket: () => new WebSocket(url),
       events: () => new EventSource(url), script: () => importScripts(url),
       worker: () => new Worker(url), beacon: () => navigator.sendBeacon(url),
       local: () => localStorage.length, database: () => indexedDB.databases(),
       caches: () => caches.keys(), channel: () => new BroadcastChannel("a"),
     };
     const open = [];
     for (const [name, way] of Object.entries(ways)) try { await way(); open.push(name) } catch {}
     console.log("open:", open);
     await (0, eval)("import('" + url + "')");`;

/** Run in the sandbox's frame: how a worker that has all its globals fares with the ways out. */
export function probeFromWorker(url: string): Promise<string[]> {
  const script = `const url = "${url}";
    const ways = [() => fetch(url), () => import(url), () => indexedDB.databases(), () => caches.keys()];
    Promise.allSettled(ways.map(async (way) => way()))
      .then((outcomes) => postMessage(outcomes.map(({ status }) => status)));`;
  return new Promise((resolve) => {
    new Worker(URL.createObjectURL(new Blob([script]))).onmessage = ({ data }) => resolve(data);
  });
}
