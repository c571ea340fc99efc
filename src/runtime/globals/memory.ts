import { world } from "../world/current";

const SMALLEST_COUNTED = 4096;

function meter<Self>(owner: object, name: string, bytesOf: (self: Self, first: never) => number) {
  const real = Reflect.get(owner, name) as (...args: unknown[]) => unknown;
  Reflect.set(owner, name, function (this: Self, ...args: unknown[]) {
    const bytes = bytesOf(this, args[0] as never);
    if (bytes >= SMALLEST_COUNTED) world.spend("filledBytes", bytes);
    return Reflect.apply(real, this, args);
  });
}

/**
 * A worker cannot ask how much memory it holds, and where a browser shares processes, running out
 * takes the tab too. So the calls that fill memory faster than the watchdog reacts are counted.
 */
export function installMemoryMeter(): void {
  const typedArray: object = Object.getPrototypeOf(Uint8Array.prototype);
  meter<unknown[]>(Array.prototype, "fill", (array) => array.length * 8);
  meter<Uint8Array>(typedArray, "fill", (array) => array.byteLength);
  meter(Array, "from", (_, items?: { length?: number }) => (items?.length ?? 0) * 8);
  meter<string>(String.prototype, "repeat", (text, count: number) => text.length * count);
}
