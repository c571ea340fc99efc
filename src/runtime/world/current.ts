import type { World } from "./world";

/** Globals and `node:` modules are installed once, and forward to this world. */
export let world: World;

export function enter(next: World): void {
  world = next;
}
