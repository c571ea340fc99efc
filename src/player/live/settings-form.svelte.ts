import { DEFAULT_CAPS } from "../../sandbox/live/budget";
import {
  OFFICIAL_BASE_URLS,
  parseBaseUrl,
  parseKey,
  VENDOR_NAMES,
} from "../../sandbox/live/provider";
import { defaultModels } from "../../sim/catalog/catalog";
import type { Vendor } from "../../sim/wire";
import { liveMode, type LiveSettings } from "./live-mode.svelte";
import type { Relay } from "./relay";

export type Choice = Vendor | "compatible" | "relay";
export type Problems = Partial<Record<"baseUrl" | "key" | "model" | "requests" | "tokens", string>>;

/** People paste a server's bare address, or a whole endpoint, as often as its base URL. */
function tidyBaseUrl(text: string, vendor: Vendor): string {
  const { origin, pathname } = new URL(parseBaseUrl(text));
  const path = pathname.replace(/\/(messages|responses|chat\/completions)?$/, "");
  return origin + (vendor === "anthropic" ? path.replace(/\/v1$/, "") : path || "/v1");
}

/** The settings page's fields, as typed. They outlast a visit to the page, but not a reload. */
class SettingsForm {
  relay = $state.raw<Relay>();
  model = $state<string>(defaultModels.anthropic);
  requests = $state(String(DEFAULT_CAPS.requests));
  tokens = $state(String(DEFAULT_CAPS.tokens));
  #server = $state.raw({ choice: "anthropic" as Choice, api: "openai" as Vendor, baseUrl: "" });
  #touched = false;

  get server() {
    return this.#server;
  }

  /** A key is for one server, and must never follow to the next. */
  changeServer(change: Partial<SettingsForm["server"]>): void {
    liveMode.forgetKey();
    this.#touched = true;
    this.#server = { ...this.#server, ...change };
    const { choice } = change;
    if (choice === "relay") this.model = this.relay?.model ?? "";
    else if (choice) this.model = choice === "compatible" ? "" : defaultModels[choice];
  }

  /** A relay is the likeliest choice, unless the learner has begun on another. */
  offer(relay: Relay): void {
    this.relay = relay;
    if (!this.#touched && !liveMode.key) this.changeServer({ choice: "relay" });
  }

  /** The settings, or else what is wrong with each field. */
  read(): { settings?: LiveSettings; problems: Problems } {
    const problems: Problems = {};
    const attempt = <T>(field: keyof Problems, parse: () => T) => {
      try {
        return parse();
      } catch (error) {
        problems[field] = (error as Error).message;
      }
    };
    const { choice } = this.#server;
    const server = attempt("baseUrl", () => this.#readServer());
    if (attempt("key", () => parseKey(liveMode.key)) === "" && choice !== "compatible") {
      problems.key = choice === "relay" ? "Type the class code." : "Paste your API key.";
    }
    const model = this.model.trim();
    if (!model) problems.model = "Name the model, as the provider spells it.";
    // Unlike the key, these two are shown to programs.
    const holdsKey = (text = "") => liveMode.key.length >= 20 && text.includes(liveMode.key);
    if (holdsKey(model)) problems.model = "This holds your key. Name the model alone.";
    if (holdsKey(server?.baseUrl)) problems.baseUrl = "This holds your key. Give the key apart.";
    const requests = attempt("requests", () => parseCap(this.requests));
    const tokens = attempt("tokens", () => parseCap(this.tokens));
    if (!server || !requests || !tokens || Object.keys(problems).length > 0) return { problems };
    const { name, vendor, baseUrl } = server;
    const provider = { vendor, baseUrl, model };
    return { problems, settings: { name, provider, caps: { requests, tokens } } };
  }

  #readServer(): { name: string; vendor: Vendor; baseUrl: string } {
    const { choice, api } = this.#server;
    if (choice === "relay") return { ...this.relay!, name: "the classroom relay" };
    if (choice !== "compatible") {
      return { name: VENDOR_NAMES[choice], vendor: choice, baseUrl: OFFICIAL_BASE_URLS[choice] };
    }
    const baseUrl = tidyBaseUrl(this.#server.baseUrl, api);
    return { name: new URL(baseUrl).host, vendor: api, baseUrl };
  }
}

function parseCap(text: string): number {
  const digits = text.trim().replace(/[,. ](?=\d{3}\b)/g, "");
  if (/^[1-9]\d{0,8}$/.test(digits)) return Number(digits);
  throw new Error("Use a whole number from 1 to 999,999,999.");
}

export const form = new SettingsForm();
