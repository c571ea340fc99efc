import type { Caps } from "../../sandbox/live/budget";
import type { Provider } from "../../sandbox/live/provider";

export interface LiveSettings {
  /** "Anthropic", or a server's host. */
  name: string;
  provider: Omit<Provider, "key"> & { model: string };
  caps: Caps;
}

/** Whether Run calls a real model. None of this is ever stored, so each page load begins off. */
class LiveMode {
  /** The only copy of the key. */
  key = $state("");
  #settings = $state.raw<LiveSettings>();
  #switchedOff = new AbortController();

  /** Present while live mode is on. */
  get settings(): LiveSettings | undefined {
    return this.#settings;
  }

  /** Aborts when live mode is next turned off. */
  get untilOff(): AbortSignal {
    return this.#switchedOff.signal;
  }

  turnOn(settings: LiveSettings): void {
    this.#settings = settings;
  }

  /** Stops any live run too. Call it whenever code that someone else wrote comes into the page. */
  turnOff(): void {
    this.#settings = undefined;
    this.#switchedOff.abort();
    this.#switchedOff = new AbortController();
  }

  forgetKey(): void {
    this.turnOff();
    this.key = "";
  }
}

export const liveMode = new LiveMode();
