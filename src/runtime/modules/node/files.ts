import path from "path-browserify";
import type { SourceLine } from "../../../trace/events";
import { WORKING_DIRECTORY } from "../../globals/process";
import { blame, callSite } from "../../globals/stacks";
import type { createFileSystem } from "../../libraries/fs";
import type { DiskChange, DiskEntry } from "../../program";
import { world } from "../../world/current";
import { KeptDisk } from "./kept-disk";

const WRITES = /^(writeFile|appendFile|rm|rmdir|unlink|rename|copyFile|cp|truncate)(?:Sync)?$/;

/** Files from `sim.files` wait here: the file system's library loads only if it is imported. */
const createWaiting = (): Record<string, string> => ({});

export function addFiles(files: Record<string, string>): void {
  Object.assign(world.part(createWaiting), files);
}

const createKept = (): { disk?: KeptDisk } => ({});

/** Starts this world's working directory from the host's files, which `sim.files` then leaves be. */
export function keepDisk(entries: DiskEntry[]): void {
  world.part(createKept).disk = new KeptDisk(entries);
}

export function takeDiskChanges(): DiskChange[] {
  return world.part(createKept).disk?.takeChanges() ?? [];
}

/** `node:fs` and `node:fs/promises`, forwarding to the current world's own disk. */
export function fileModules(create: typeof createFileSystem) {
  const createDisk = () => create(WORKING_DIRECTORY);
  const mountDisk = () => {
    const disk = createDisk();
    world.part(createKept).disk?.mount(disk);
    return disk;
  };
  const currentFs = () => {
    const disk = world.part(mountDisk);
    const waiting = world.part(createWaiting);
    for (const [name, text] of Object.entries(waiting)) {
      const file = path.resolve(name);
      delete waiting[name];
      if (world.part(createKept).disk?.isTaken(file)) continue;
      disk.mkdirSync(path.dirname(file), { recursive: true });
      disk.writeFileSync(file, text);
    }
    return disk;
  };

  const forward = (pick: (fs: ReturnType<typeof createDisk>) => object) => {
    const module: Record<string, unknown> = {};
    const example = pick(createDisk());
    for (const name in example) {
      const member: unknown = Reflect.get(example, name);
      const write = WRITES.exec(name)?.[1];
      module[name] =
        typeof member !== "function" || /^[A-Z]/.test(name)
          ? member
          : (...args: unknown[]) => {
              const source = callSite();
              if (write) traceWrite(write, args[0], source);
              const owner = pick(currentFs());
              if (name.startsWith("readdir")) args[0] = folderToList(args[0]);
              const result: unknown = Reflect.apply(Reflect.get(owner, name), owner, args);
              if (!(result instanceof Promise)) return result;
              return result.catch((error) => Promise.reject(blame(error, source)));
            };
    }
    return module;
  };
  const promises = forward((fs) => fs.promises);
  return { "node:fs": { ...forward((fs) => fs), promises }, "node:fs/promises": promises };
}

/** memfs lists a tree by relative names, as Node does, only if the folder is given in full. */
function folderToList(folder: unknown): unknown {
  return typeof folder === "string" && folder !== "" ? path.resolve(folder) : folder;
}

function traceWrite(name: string, file: unknown, source?: SourceLine): void {
  world.spend("effects");
  const detail = path.relative(WORKING_DIRECTORY, String(file));
  world.record({ type: "effect", kind: "file", name, detail, ...(source && { source }) });
}
