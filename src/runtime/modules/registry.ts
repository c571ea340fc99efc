import { callStack } from "../globals/stacks";
import { MAIN } from "../program";
import type { Namespace } from "./libraries";
import { COURSE_API, type Linker, type Target } from "./linker";

export interface RegistryOptions {
  /** The exports of `harness-school`. */
  api: object;
  /** Waits for real work, such as loading a library, without letting virtual time pass. */
  hold<T>(work: Promise<T>): Promise<T>;
  /** Wraps the top-level code of `main.ts` where that is merely imported. */
  importMain?(evaluate: () => Promise<void>): Promise<unknown>;
}

interface Instance {
  exports: Namespace;
  ready?: Promise<unknown>;
}

/** One set of instances of a program's linked modules. Each check has its own. */
export class Registry {
  #instances = new Map<string, Instance>();

  constructor(
    private readonly linker: Linker,
    private readonly options: RegistryOptions,
  ) {}

  /** Evaluates a file after its imports, unless that has been done. `chain` leads here. */
  async import(file: string, chain: string[] = []): Promise<Namespace> {
    let instance = this.#instances.get(file);
    if (!instance) {
      const exports = {};
      this.#instances.set(file, (instance = { exports }));
      const evaluate = () => this.#evaluate(file, exports, chain, false);
      instance.ready = (file === MAIN && this.options.importMain?.(evaluate)) || evaluate();
    }
    if (!chain.includes(file)) await instance.ready;
    return instance.exports;
  }

  /** Evaluates `main.ts` afresh, as the program's entry point. */
  runMain(file = MAIN): Promise<void> {
    const exports = {};
    if (!this.#instances.has(file)) this.#instances.set(file, { exports });
    return this.#evaluate(file, exports, [], true);
  }

  async #evaluate(file: string, exports: Namespace, chain: string[], main: boolean): Promise<void> {
    const { imports, body } = this.linker.get(file);
    const within = [...chain, file];
    const namespaces = new Map<string, Namespace>();
    for (const { specifier, target, names } of imports) {
      const namespace = await this.#namespaceOf(target, within);
      const inCycle =
        typeof target === "object" && "file" in target && within.includes(target.file);
      if (!inCycle) explainMissing(namespace, names, specifier);
      namespaces.set(specifier, asSeenBy(file, target, namespace));
    }

    const require = (specifier: string) => {
      const namespace = namespaces.get(specifier);
      if (namespace) return namespace;
      throw new ReferenceError("require is not defined in a module: use import.");
    };
    const $mport = async (specifier: string) => {
      const target = this.linker.resolve(file, String(specifier), callStack()[0]?.line ?? 1);
      await this.options.hold(this.linker.linkTarget(target));
      return asSeenBy(file, target, await this.#namespaceOf(target, within));
    };
    const filename = `/project/${file}`;
    $mport.meta = { main, url: `file://${filename}`, filename, dirname: "/project" };
    Object.defineProperty(exports, "__esModule", { value: true });
    await body(exports, require, $mport);
  }

  #namespaceOf(target: Target, chain: string[]): Namespace | Promise<Namespace> {
    if (target === COURSE_API) return { ...this.options.api };
    return "file" in target
      ? this.import(target.file, chain)
      : this.linker.libraries.get(target.library);
  }
}

const refuse = () => false;
const READ_ONLY = {
  set: refuse,
  defineProperty: refuse,
  deleteProperty: refuse,
  setPrototypeOf: refuse,
  preventExtensions: refuse,
};

/** As with real modules, `main.ts` cannot change another file's exports, which checks may rely on. */
function asSeenBy(file: string, target: Target, namespace: Namespace): Namespace {
  const guarded = file === MAIN && typeof target === "object" && "file" in target;
  return guarded ? new Proxy(namespace, READ_ONLY) : namespace;
}

/** A missing export fails where it is used, so that checks of a half-done exercise still run. */
function explainMissing(namespace: Namespace, names: Set<string>, specifier: string): void {
  for (const name of names) {
    if (name in namespace) continue;
    Object.defineProperty(namespace, name, {
      configurable: true,
      get() {
        const what = name === "default" ? "no default export" : `no export named "${name}"`;
        throw new ReferenceError(
          `"${specifier}" has ${what}. Check the name, and the word "export".`,
        );
      },
      // `export let x;` has no value until it is assigned one.
      set(value) {
        Object.defineProperty(namespace, name, { value, writable: true, enumerable: true });
      },
    });
  }
}
