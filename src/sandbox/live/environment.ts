import type { Vendor } from "../../sim/wire";
import { OFFICIAL_BASE_URLS, parseBaseUrl, parseKey, type Provider } from "./provider";

export type Environment = Record<string, string | undefined>;

/** Each key goes only to the base URL that stands beside it. The first pair that is set counts. */
const VARIABLES: Record<Vendor, { model: string; pairs: [key: string, baseUrl: string][] }> = {
  anthropic: {
    model: "HARNESS_MODEL",
    pairs: [
      ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"],
      ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"],
    ],
  },
  openai: {
    model: "LLM_MODEL",
    pairs: [
      ["LLM_API_KEY", "LLM_BASE_URL"],
      ["OPENAI_API_KEY", "OPENAI_BASE_URL"],
    ],
  },
};

/** The provider that the SDKs' usual variables describe; undefined where they give no key. */
export function providerIn(env: Environment, vendor: Vendor): Provider | undefined {
  const read = (name: string, parse: (text: string) => string) => {
    const text = env[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      throw new Error(`${name} cannot be used. ${(error as Error).message}`, { cause: error });
    }
  };
  const { model, pairs } = VARIABLES[vendor];
  for (const [keyName, baseName] of pairs) {
    const key = read(keyName, parseKey);
    if (!key) continue;
    const baseUrl = read(baseName, parseBaseUrl);
    // That key could be any provider's, so it has no usual address.
    if (!baseUrl && keyName === "LLM_API_KEY") continue;
    return {
      vendor,
      key,
      baseUrl: baseUrl ?? OFFICIAL_BASE_URLS[vendor],
      model: read(model, String),
    };
  }
}
