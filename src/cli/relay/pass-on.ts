import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { type Forwarded, forward, RedirectError } from "../../sandbox/live/forward";
import type { Provider } from "../../sandbox/live/provider";
import { Rejection } from "../../sim/providers/shared/rejection";
import { withoutUsage } from "./stream-usage";

/** Others name the instructor's organisation, or would set policy for the course's own origin. */
const SHOWN = /^(content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id)$|-ratelimit-/;
const MOST_CHARACTERS = 16 * 2 ** 20;
const NEVER_CONNECTED = /^(connect E[A-Z]+|getaddrinfo E|Connect Timeout)/;
/** Stands for a call that no model can have seen. */
const NOT_DELIVERED = 400;

export interface Passed {
  /** For working out the cost: 0 where that is unknown. */
  status: number;
  text: string;
  /** For the instructor. It has been scrubbed. */
  outcome: string;
  /** What to tell the learner in place of the provider's reply. */
  rejection?: Rejection;
}

const badGateway = (what: string) =>
  new Rejection(502, `${what} Tell your instructor.`, { type: "server_error" });

/** Sends one call and streams its reply to the learner, whose leaving cancels it. Never throws. */
export async function passOn(
  provider: Provider,
  request: Forwarded & { hideUsage: boolean },
  response: ServerResponse,
): Promise<Passed> {
  const stop = new AbortController();
  const { signal } = stop;
  response.once("close", () => stop.abort());
  let status = 0;
  let text = "";
  async function* recorded(body: AsyncIterable<string>) {
    for await (const piece of body) {
      text += piece;
      if (text.length > MOST_CHARACTERS) throw new Error("the reply was too long");
      yield piece;
    }
  }
  try {
    const reply = await forward(provider, { ...request, signal });
    status = reply.status;
    // Passed on, this would blame the class code, and OpenAI's quotes both ends of the key.
    if (status === 401) {
      response.setHeader("x-should-retry", "false");
      const rejection = badGateway(
        "The class code is right, but the provider refused the relay's key.",
      );
      return { status, text, outcome: "401: the provider refused your key", rejection };
    }
    const headers = Object.entries(reply.headers).filter(([name]) => SHOWN.test(name));
    response.writeHead(status, Object.fromEntries(headers)).flushHeaders();
    const body = recorded(reply.body);
    for await (const piece of request.hideUsage ? withoutUsage(body) : body) {
      if (!response.write(piece)) await once(response, "drain", { signal });
    }
    response.end();
    return { status, text, outcome: String(status) };
  } catch (error) {
    if (signal.aborted) return { status, text, outcome: "cancelled" };
    const { message } = error as Error;
    stop.abort();
    // Ending the reply cleanly would pass off a part of it as the whole.
    if (response.headersSent) response.destroy();
    if (error instanceof RedirectError || NEVER_CONNECTED.test(message)) status = NOT_DELIVERED;
    const rejection = badGateway("The class relay got no usable answer from the provider.");
    return { status, text, outcome: `failed: ${message}`, rejection };
  }
}
