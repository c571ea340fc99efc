import { isDownloading } from "../assets";

/** Long enough for a Run to finish, and longer than the gap between two keystrokes. */
const QUIET_MS = 400;

let lastActivity = performance.now();
/** A selection being dragged or a character being composed would be lost in a takeover. */
let holding = false;

const EVENTS = {
  keydown: undefined,
  input: undefined,
  pointerdown: true,
  compositionstart: true,
  pointerup: false,
  pointercancel: false,
  contextmenu: false,
  compositionend: false,
};
for (const [type, holds] of Object.entries(EVENTS)) {
  const note = () => {
    lastActivity = performance.now();
    holding = holds ?? holding;
  };
  addEventListener(type, note, { capture: true, passive: true });
}

/** Safari has no idle callbacks. */
const whenIdle = (then: () => void) =>
  "requestIdleCallback" in self ? requestIdleCallback(then, { timeout: 1000 }) : setTimeout(then);

/** Settles when the learner has paused and the page is idle, so heavy work delays nothing. */
export async function quietMoment(): Promise<void> {
  for (;;) {
    await new Promise<void>((resolve) => whenIdle(resolve));
    const wait =
      holding || isDownloading() ? QUIET_MS : lastActivity + QUIET_MS - performance.now();
    if (wait <= 0) return;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
