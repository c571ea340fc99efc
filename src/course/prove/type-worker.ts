// The compiler works for seconds at a stretch. On a thread of its own, it holds up no sandbox.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { typecheck, type FileSet } from "../compile/typecheck";
import { distPath } from "../dist";

const loadAsset = (name: string) => readFileSync(distPath("assets", name), "utf8");

parentPort!.postMessage(await typecheck(workerData as FileSet[], loadAsset));
