/** What Node's promise APIs reject with when their signal is aborted. */
export const abortError = (cause: unknown) =>
  Object.assign(new Error("The operation was aborted", { cause }), {
    name: "AbortError",
    code: "ABORT_ERR",
  });

export const timerPromises = {
  setTimeout: <T>(ms?: number, value?: T, { signal }: { signal?: AbortSignal } = {}) =>
    new Promise<T | undefined>((resolve, reject) => {
      if (signal?.aborted) throw abortError(signal.reason);
      const onAbort = () => {
        clearTimeout(timer);
        reject(abortError(signal?.reason));
      };
      const timer = setTimeout(() => {
        signal?.removeEventListener("abort", onAbort);
        resolve(value);
      }, ms);
      signal?.addEventListener("abort", onAbort);
    }),
  setImmediate: <T>(value?: T) => timerPromises.setTimeout(0, value),
  async *setInterval<T>(ms?: number, value?: T, options?: { signal?: AbortSignal }) {
    for (;;) yield await timerPromises.setTimeout(Math.max(1, ms ?? 1), value, options);
  },
  scheduler: {
    wait: (ms: number, options?: { signal?: AbortSignal }) =>
      timerPromises.setTimeout(ms, undefined, options),
  },
};
