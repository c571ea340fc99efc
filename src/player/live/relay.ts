import type { Vendor } from "../../sim/wire";
import { fieldsOf } from "../../trace/requests/lenient";

export interface Relay {
  vendor: Vendor;
  baseUrl: string;
  model: string;
}

/** The classroom relay of the server that this page came from, if it has one. */
export async function findRelay(): Promise<Relay | undefined> {
  if (!location.protocol.startsWith("http")) return undefined;
  const baseUrl = new URL("relay", location.href).href;
  const answer = await fetch(baseUrl, { cache: "no-store", redirect: "error" })
    .then((response) => response.json())
    .catch(() => undefined);
  const { relay, provider, model } = fieldsOf(answer);
  const known = provider === "anthropic" || provider === "openai";
  return relay && known && typeof model === "string"
    ? { vendor: provider, baseUrl, model }
    : undefined;
}
