function groupBy<T>(items: Iterable<T>, keyOf: (item: T, index: number) => unknown) {
  const groups = new Map<unknown, T[]>();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  });
  return groups;
}

function offer(owner: object, name: string, value: unknown): void {
  if (name in owner) return;
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/** The editor offers these, and some engines lack them: a verdict must not depend on which. */
export function installNewerBuiltins(): void {
  offer(Map, "groupBy", groupBy);
  offer(Object, "groupBy", (...args: Parameters<typeof groupBy>) =>
    Object.assign(Object.create(null), Object.fromEntries(groupBy(...args))),
  );
  offer(Promise, "withResolvers", () => {
    const parts: Record<string, unknown> = {};
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  });
  offer(
    Array,
    "fromAsync",
    async (items: AsyncIterable<unknown>, map = (item: unknown) => item) => {
      const all: unknown[] = [];
      for await (const item of items) all.push(await Reflect.apply(map, null, [item, all.length]));
      return all;
    },
  );
  offer(
    ReadableStream.prototype,
    Symbol.asyncIterator as never,
    async function* (this: ReadableStream) {
      const reader = this.getReader();
      try {
        for (let next; !(next = await reader.read()).done;) yield next.value;
      } finally {
        await reader.cancel().catch(() => {});
      }
    },
  );
}
