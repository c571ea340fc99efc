import { Buffer } from "buffer";
import { FormData } from "formdata-polyfill/esm.min.js";
import type { Libraries } from "../modules/libraries";
import { world } from "../world/current";
import { installBlob } from "./body";
import { console } from "./console";
import { createCrypto } from "./crypto";
import { installDate, performance } from "./date";
import { fetch } from "./fetch";
import { Headers } from "./headers";
import { installWebPrinting, Request, Response } from "./http-messages";
import { installMemoryMeter } from "./memory";
import { installNewerBuiltins } from "./newer-builtins";
import { process } from "./process";
import { installStacks } from "./stacks";
import { installAborts, timers } from "./timers";

/** The host's globals that a program keeps. Any other would differ between hosts, or lead out. */
export const KEPT_GLOBALS =
  `globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape atob btoa
  Object Function Boolean Symbol Number BigInt Math Date String RegExp Array JSON Promise Reflect
  Proxy Intl Map Set WeakMap WeakSet WeakRef FinalizationRegistry ArrayBuffer DataView
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array queueMicrotask structuredClone
  AbortController AbortSignal Blob File URL URLSearchParams DOMException
  Event CustomEvent EventTarget TextDecoder TextEncoder TextDecoderStream TextEncoderStream
  ReadableStream ReadableStreamDefaultReader ReadableStreamDefaultController WritableStream
  TransformStream CountQueuingStrategy ByteLengthQueuingStrategy`.split(/\s+/);

/** Turns this worker's global scope into the world that a program sees. Call it once. */
export function installGlobals(libraries: Libraries): void {
  const kept = new Set(KEPT_GLOBALS);
  const { queueMicrotask } = globalThis;
  let scope: object = globalThis;
  for (; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    if (scope === EventTarget.prototype) break;
    for (const name of Object.getOwnPropertyNames(scope)) {
      if (!kept.has(name)) Reflect.deleteProperty(scope, name);
    }
  }

  Object.assign(globalThis, {
    ...timers,
    fetch,
    FormData,
    Headers,
    Request,
    Response,
    Buffer,
    console,
    process,
    performance,
    crypto: createCrypto(libraries),
    global: globalThis,
    // Left alone, an exception here would be reported differently by each host.
    queueMicrotask: (callback: () => void) =>
      queueMicrotask(() => {
        try {
          callback();
        } catch (error) {
          world.uncaught(error, "uncaughtException");
        }
      }),
  });
  Math.random = () => world.random();
  installStacks();
  installDate();
  installAborts();
  installBlob();
  installMemoryMeter();
  installWebPrinting();
  installNewerBuiltins();
}
