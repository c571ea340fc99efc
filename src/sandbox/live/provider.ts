import type { Vendor } from "../../sim/wire";
import type { Api } from "../../trace/conversation";

/** A real server that answers model calls. */
export interface Provider {
  /** Whose API it speaks. */
  vendor: Vendor;
  /** As that vendor's SDK takes it: Anthropic's ends before `/v1`, OpenAI's after it. */
  baseUrl: string;
  /** Empty for a server that wants none. */
  key: string;
  /** What programs find in `HARNESS_MODEL` or `LLM_MODEL`. Absent, they find the usual one. */
  model?: string;
}

export interface Endpoint {
  /** What follows the base URL. */
  path: string;
  api: Api;
  /** It only counts a request's tokens, and is free. */
  counts?: true;
}

export const ENDPOINTS: Record<Vendor, Endpoint[]> = {
  anthropic: [
    { path: "/v1/messages", api: "messages" },
    { path: "/v1/messages/count_tokens", api: "messages", counts: true },
  ],
  openai: [
    { path: "/chat/completions", api: "chat" },
    { path: "/responses", api: "responses" },
    { path: "/responses/input_tokens", api: "responses", counts: true },
  ],
};

export const OFFICIAL_BASE_URLS: Record<Vendor, string> = {
  anthropic: "https://api.anthropic.com",
  openai: "https://api.openai.com/v1",
};

export const VENDOR_NAMES: Record<Vendor, string> = { anthropic: "Anthropic", openai: "OpenAI" };

/** Gives the base URL with no closing slash, or throws. Errors never quote it: it may hold a key. */
export function parseBaseUrl(text: string): string {
  const url = /^\s*https?:\/\//i.test(text) && URL.canParse(text) && new URL(text);
  if (!url) throw new Error("A base URL starts with http:// or https://, and then names a host.");
  if (url.username || url.password || url.search || url.hash) {
    throw new Error("A base URL has no user name, password, ? or #. The key is given apart.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** Gives the key without the spaces that pasting leaves around it, or throws. */
export function parseKey(text: string): string {
  const key = text.trim();
  if (/^[!-~]{0,1024}$/.test(key)) return key;
  throw new Error("A key is one word of ASCII letters, digits and signs. Copy it again, whole.");
}
