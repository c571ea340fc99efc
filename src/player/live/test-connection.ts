import { forward, RedirectError } from "../../sandbox/live/forward";
import { ENDPOINTS, OFFICIAL_BASE_URLS, type Provider } from "../../sandbox/live/provider";
import { maximumField } from "../../sandbox/live/vet";
import { VERSIONS } from "../../sim/providers/anthropic/versions";
import { PRACTICE_KEY } from "../../trace/events";
import { readReply } from "../../trace/replies/read-reply";

export interface Diagnosis {
  ok?: true;
  title: string;
  advice: string;
  /** The server's own words, without the key. */
  said?: string;
}

type Tested = Provider & { model: string };

/** A local server may first have to load the model. */
const PATIENCE_SECONDS = 60;
const LONGEST_REPLY = 100_000;
const LONGEST_QUOTE = 400;

const isLoopback = ({ hostname }: URL) => /^((.+\.)?localhost|127[\d.]+|\[::1\])$/.test(hostname);

/** Asks the model for a few tokens, as a program would, and says what to do if that fails. */
export async function testConnection(provider: Tested, stop: AbortSignal): Promise<Diagnosis> {
  const url = new URL(provider.baseUrl);
  if (location.protocol === "https:" && url.protocol === "http:" && !isLoopback(url)) {
    return {
      title: "The browser blocks this as mixed content",
      advice: `A page on https cannot call ${url.host} on plain http. Use an https address, or open the course over http or as a single file.`,
    };
  }
  const { vendor, model } = provider;
  // Some of OpenAI's models have Responses alone, and many compatible servers Chat alone.
  const official = provider.baseUrl === OFFICIAL_BASE_URLS.openai;
  const api = vendor === "anthropic" ? "messages" : official ? "responses" : "chat";
  const prompt = {
    [api === "responses" ? "input" : "messages"]: [{ role: "user", content: "Say OK." }],
  };
  const patience = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const signal = AbortSignal.any([stop, patience]);
  try {
    const { status, body } = await forward(provider, {
      path: ENDPOINTS[vendor].find((endpoint) => endpoint.api === api)!.path,
      headers: {
        authorization: `Bearer ${PRACTICE_KEY}`,
        ...(api === "messages" && { "anthropic-version": VERSIONS[0]! }),
      },
      body: JSON.stringify({ model, ...prompt, [maximumField(api, model)]: 64 }),
      signal,
    });
    let text = "";
    for await (const piece of body) if ((text += piece).length > LONGEST_REPLY) break;
    const { stop: ended, error } = readReply(api, text);
    if (status === 200 && ended)
      return { ok: true, title: "Connected", advice: `${model} answered.` };
    const said = (error?.message || text).slice(0, LONGEST_QUOTE);
    return { ...explainStatus(status, `${error?.code} ${said}`, provider), said };
  } catch (error) {
    if (error instanceof RedirectError) {
      return {
        title: "The server redirects",
        advice: "A key is never sent on to another address. Give the final one as the base URL.",
      };
    }
    if (!patience.aborted) return explainSilence(provider, signal);
    return {
      title: "No answer in time",
      advice: `${url.host} said nothing for ${PATIENCE_SECONDS} seconds. It may still be loading the model: try again.`,
    };
  }
}

function explainStatus(status: number, words: string, { model }: Tested): Diagnosis {
  if (/\bCORS\b/.test(words)) {
    return {
      title: "The provider refuses calls from a browser (CORS)",
      advice: "Some organisations bar them. Use a classroom relay, or take the code home.",
    };
  }
  if (
    [400, 403, 404].includes(status) &&
    /model_not_found|\bmodel:|\bmodel\b.*\b(not (found|exist|allowed)|only)\b|\b(only|unknown|invalid)\b.*\bmodel\b/i.test(
      words,
    )
  ) {
    return {
      title: "Unknown model",
      advice: `The server has no ${model} for you. Check the spelling against its list of models.`,
    };
  }
  if (status === 401 || status === 403) {
    return {
      title: "The key was refused",
      advice:
        "Check that you copied the whole key or class code, that it is this provider's, and that it has not been revoked.",
    };
  }
  if (status === 402 || status === 429) {
    return {
      title: "A limit is in the way",
      advice:
        "Either calls are coming too fast, and you should wait, or the account's credit has run out.",
    };
  }
  if (status === 200 || status === 404 || status === 405) {
    return {
      title: "No model API at this address",
      advice:
        "A server answers, but not as this API does. Check the base URL's path, and the choice of API.",
    };
  }
  return {
    title: `The server answered ${status}`,
    advice:
      status >= 500 ? "The trouble is on its side. Try again later." : "It refused the request.",
  };
}

/** A browser hides why a call failed. One with no key, whose answer is not read, shows if a server is there. */
async function explainSilence(
  { vendor, baseUrl }: Tested,
  signal: AbortSignal,
): Promise<Diagnosis> {
  const url = new URL(baseUrl);
  const probe = fetch(`${baseUrl}/`, {
    mode: "no-cors",
    credentials: "omit",
    cache: "no-store",
    signal,
  });
  if (
    !(await probe.then(
      () => true,
      () => false,
    ))
  ) {
    if (!navigator.onLine) {
      return {
        title: "You are offline",
        advice: "Connect to a network and try again. The rest of the course needs none.",
      };
    }
    return {
      title: `${url.host} cannot be reached`,
      advice: isLoopback(url)
        ? "Check that the server is running on that port, and that the browser lets this page use the local network."
        : "You may be offline or behind a firewall, or the address may be wrong.",
    };
  }
  if (baseUrl === OFFICIAL_BASE_URLS.openai) {
    return {
      title: "The key was probably refused",
      advice:
        "OpenAI can be reached, but it refuses a wrong key in a way that browsers do not let a page read. Copy the key again, whole.",
    };
  }
  const advice =
    baseUrl === OFFICIAL_BASE_URLS.anthropic
      ? "Your organisation, or a proxy on this network, may bar them. Use a classroom relay, or take the code home."
      : `It must allow the origin ${self.origin}; for Ollama, add that to OLLAMA_ORIGINS. ${
          vendor === "anthropic"
            ? "It must also allow the headers anthropic-version, x-api-key and anthropic-dangerous-direct-browser-access. Ollama does not, so choose OpenAI's API for it."
            : "Some servers also hide their answer to a wrong key in this way."
        }`;
  return { title: "The server is there, but refuses calls from this page (CORS)", advice };
}
