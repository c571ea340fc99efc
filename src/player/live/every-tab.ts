import { liveMode } from "./live-mode.svelte";

type Order = "turnOff" | "forgetKey";

/** A browser that blocks storage may refuse this too, and then its tabs share no work either. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("harness-school live mode");
  } catch {
    return undefined;
  }
}

const channel = openChannel();

/** Saved work is shared between tabs, so a hand-in or a wipe in one concerns them all. */
export function inEveryTab(order: Order): void {
  liveMode[order]();
  channel?.postMessage(order);
}

export function heedOtherTabs(): void {
  if (!channel) return;
  channel.onmessage = ({ data }) => liveMode[data === "forgetKey" ? "forgetKey" : "turnOff"]();
}
