import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { MessageChannel, Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter";
import { createSandbox } from "../create-sandbox";
import type { Sandbox } from "../jobs";
import type { SpawnedWorker } from "../worker-link";
import type { Bytecode, Inheritance } from "./code-cache";

const HEAP_MB = 1024;
const { resolve } = createRequire(import.meta.url);

export const loadBuiltAsset = (name: string) => readFile(resolve(`#dist/assets/${name}`), "utf8");

const bytecode: Bytecode = new Map();
let spawned = 0;

/** The first worker is often the only one, and is spared the work. Later ones renew ever less often. */
function nextInheritance(): Inheritance | undefined {
  if (++spawned === 1) return undefined;
  const { port1, port2: heirs } = new MessageChannel();
  port1.on("message", ([name, bytes]: [string, Uint8Array]) => {
    // Shared, so that it is not copied for each worker.
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    bytecode.set(name, shared);
  });
  port1.unref();
  return { bytecode, heirs, renew: Number.isInteger(Math.log2(spawned)) };
}

async function spawn(): Promise<SpawnedWorker> {
  const workerData = nextInheritance();
  const worker = new Worker(resolve("#dist/node/worker.cjs"), {
    workerData,
    transferList: workerData && [workerData.heirs],
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  return {
    port: nodeEndpoint(worker),
    outOfMemory: new Promise((resolve, reject) =>
      worker.on("error", (error: NodeJS.ErrnoException) =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? resolve() : reject(error),
      ),
    ),
    terminate: () => void worker.terminate(),
  };
}

/** Contains accidents, not attacks: run in it only code that you would run with `npm test`. */
export function createNodeSandbox(): Sandbox {
  return createSandbox({ spawn, loadAsset: loadBuiltAsset });
}
