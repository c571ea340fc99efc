import { Buffer } from "buffer";
import EventEmitter from "events";
import { format, inspect } from "node-inspect-extracted";
import path from "path-browserify";
import { counted } from "../checks/assertions";
import { CALL_SITE } from "../globals/fetch";
import { process } from "../globals/process";
import { callSite } from "../globals/stacks";
import type { Host } from "../host";
import type { createFileSystem } from "../libraries/fs";
import { world } from "../world/current";
import { fileModules } from "./node/files";
import { readline } from "./node/readline";
import { timerPromises } from "./node/timers";

export type Namespace = Record<string, unknown>;
type Modules = Record<string, object>;

interface Bundle {
  /** What a program may import from it. */
  provides: string[];
  needs?: string;
  /** Turns the bundle's exports into its modules; without this, they are its `modules`. */
  adapt?(exports: never): Modules;
}

const SDK_HELPERS = "@anthropic-ai/sdk/helpers";

/** Each is `libraries/<name>.ts`, built as the asset `lib/<name>.js` and loaded on first use. */
const BUNDLES: Record<string, Bundle> = {
  anthropic: {
    provides: [
      "@anthropic-ai/sdk",
      `${SDK_HELPERS}/json-schema`,
      `${SDK_HELPERS}/beta/json-schema`,
    ],
    adapt: passCallSites,
  },
  "anthropic-zod": { provides: [`${SDK_HELPERS}/zod`, `${SDK_HELPERS}/beta/zod`], needs: "zod" },
  openai: { provides: ["openai"], adapt: passCallSites },
  "openai-zod": { provides: ["openai/helpers/zod"], needs: "zod" },
  zod: { provides: ["zod", "zod/v4"] },
  assert: {
    provides: ["node:assert", "node:assert/strict", "node:util"],
    adapt: ({ modules }: { modules: Modules }) => ({
      "node:assert": counted(modules["node:assert"]!),
      "node:assert/strict": counted(modules["node:assert/strict"]!),
      "node:util": { ...modules["node:util"], format, inspect },
    }),
  },
  crypto: { provides: ["node:crypto"] },
  fs: {
    provides: ["node:fs", "node:fs/promises"],
    adapt: (exports: { createFileSystem: typeof createFileSystem }) =>
      fileModules(exports.createFileSystem),
  },
};

const BUILT_IN: Modules = {
  "node:buffer": { Buffer },
  "node:events": EventEmitter,
  "node:path": path,
  "node:process": process,
  "node:readline": readline,
  "node:readline/promises": readline,
  "node:timers/promises": timerPromises,
  "node:url": {
    URL,
    URLSearchParams,
    fileURLToPath: (url: string | URL) => decodeURIComponent(new URL(url).pathname),
    pathToFileURL: (file: string) => new URL(`file://${path.resolve(file)}`),
  },
};

const bundleOf = new Map(
  Object.entries(BUNDLES).flatMap(([name, { provides }]) => provides.map((id) => [id, name])),
);

export const IMPORTABLE = [...bundleOf.keys(), ...Object.keys(BUILT_IN)];

/** The name by which a library is known, for `fs` as for `node:fs`. */
export function libraryId(specifier: string): string | undefined {
  return [specifier, `node:${specifier}`].find((id) => IMPORTABLE.includes(id));
}

type Send = (path: string, options?: { fetchOptions?: object }) => unknown;

/** Lets the trace name the learner's line for an SDK's requests, its own retries included. */
function passCallSites({ modules, client }: { modules: Modules; client: Record<string, Send> }) {
  for (const method of ["get", "post"]) {
    const send = client[method]!;
    client[method] = function (path, options) {
      if (world.options.anonymous || options instanceof Promise)
        return send.call(this, path, options);
      const fetchOptions = { ...options?.fetchOptions, [CALL_SITE]: callSite() };
      return send.call(this, path, { ...options, fetchOptions });
    };
  }
  return modules;
}

/** A CommonJS-style module is its own default export, as in Node. */
function namespaceOf(module: object): Namespace {
  const namespace = { default: module, ...module };
  return Object.defineProperty(namespace, "__esModule", { value: true });
}

/** The code that is not the course's own. It loads once per worker and is shared by all checks. */
export class Libraries {
  #bundles = new Map<string, Promise<unknown>>();
  #namespaces = new Map(Object.entries(BUILT_IN).map(([id, module]) => [id, namespaceOf(module)]));

  constructor(
    private readonly host: Pick<Host, "loadLibrary">,
    /** Runs a script in the global scope. A library's comes with its name. */
    readonly runScript: (script: string, library?: string) => ReturnType<typeof eval> = (script) =>
      (0, eval)(script),
  ) {}

  async load(id: string): Promise<Namespace> {
    if (!this.#namespaces.has(id)) await this.bundle(bundleOf.get(id)!);
    return this.get(id);
  }

  /** A library that has been loaded. */
  get(id: string): Namespace {
    return this.#namespaces.get(id)!;
  }

  /** The exports of `libraries/<name>.ts`. */
  bundle<Exports>(name: string): Promise<Exports> {
    if (!this.#bundles.has(name)) {
      const loading = this.#evaluate(name);
      this.#bundles.set(name, loading);
      // A download that failed while the worker was warming up is tried again by the job.
      loading.catch(() => this.#bundles.delete(name));
    }
    return this.#bundles.get(name) as Promise<Exports>;
  }

  async #evaluate(name: string): Promise<unknown> {
    const { needs, adapt } = BUNDLES[name] ?? {};
    const [text] = await Promise.all([this.host.loadLibrary(name), needs && this.bundle(needs)]);
    const exports: { modules?: Modules } = {};
    const factory = this.runScript(
      `(function (exports, require) {${text}\n})\n//# sourceURL=${name}.js`,
      name,
    );
    factory(exports, (id: string) => this.get(id));
    const modules = adapt?.(exports as never) ?? exports.modules ?? {};
    for (const [id, module] of Object.entries(modules))
      this.#namespaces.set(id, namespaceOf(module));
    return exports;
  }
}
