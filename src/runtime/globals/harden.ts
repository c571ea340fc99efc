import { KEPT_GLOBALS } from "./install";

/** Ordinary code assigns these on its own objects, which a read-only inherited one would forbid. */
const OFTEN_OVERRIDDEN = new Set<string | symbol>(
  "constructor name message toString toLocaleString valueOf toJSON hasOwnProperty bind".split(" "),
);

/** Node's own code assigns `constructor` on the streams and blobs that it makes from others. */
const HOST_PROTOTYPES = new Set<object>(
  [ReadableStream, WritableStream, TransformStream, Blob, File].map(({ prototype }) => prototype),
);

const hardened = new WeakSet<object>();

function lockProperty(owner: object, key: string | symbol, { value }: PropertyDescriptor): void {
  const inherited = owner === Object.prototype || OFTEN_OVERRIDDEN.has(key);
  const overridable =
    inherited &&
    (owner === Object.prototype ||
      owner === Function.prototype ||
      owner === Error.prototype ||
      owner instanceof Error ||
      HOST_PROTOTYPES.has(owner));
  if (!overridable) {
    Reflect.defineProperty(owner, key, { writable: false, configurable: false });
    return;
  }
  Reflect.defineProperty(owner, key, {
    configurable: false,
    get: () => value,
    set(this: object, own) {
      if (this === owner)
        throw new TypeError(`Checks run with the built-in ${String(key)} locked.`);
      const open = { writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, key, { value: own, ...open });
    },
  });
}

function harden(owner: unknown): void {
  if (Object(owner) !== owner || hardened.has(owner as object)) return;
  const object = owner as object;
  hardened.add(object);
  for (const key of Reflect.ownKeys(object)) {
    const property = Reflect.getOwnPropertyDescriptor(object, key)!;
    if (object === Error && key === "stackTraceLimit") continue;
    if ("value" in property && key !== "length") lockProperty(object, key, property);
    else Reflect.defineProperty(object, key, { configurable: false });
    if (key === "prototype") harden(property.value);
  }
  Object.preventExtensions(object);
  harden(Object.getPrototypeOf(object));
}

/**
 * Locks the built-ins that assertions and the runner rest on, so that the code under test cannot
 * bend a verdict by patching `Object.is`, `Array.prototype.push` or `Promise.prototype.then`.
 */
export function hardenBuiltins(): void {
  for (const name of [...KEPT_GLOBALS, "Buffer"]) {
    const value: unknown = Reflect.get(globalThis, name);
    Reflect.defineProperty(globalThis, name, { value, writable: false, configurable: false });
    if (value !== globalThis) harden(value);
  }
  const unnamed = [
    [].values(),
    new Map().values(),
    new Set().values(),
    ""[Symbol.iterator](),
    "".matchAll(/./g),
    (function* () {})(),
    (async function* () {})(),
    async () => {},
  ];
  for (const example of unnamed) harden(Object.getPrototypeOf(example));
}
