import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter";
import { createSandbox } from "../create-sandbox";
import type { Sandbox } from "../jobs";
import type { SpawnedWorker } from "../worker-link";

const HEAP_MB = 1024;
const { resolve } = createRequire(import.meta.url);

export const loadBuiltAsset = (name: string) => readFile(resolve(`#dist/assets/${name}`), "utf8");

async function spawn(): Promise<SpawnedWorker> {
  const worker = new Worker(resolve("#dist/node/runner.cjs"), {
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
