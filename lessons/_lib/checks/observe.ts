// Ways for a check to look at what a learner's code did.
import { sim, type Conversation } from "harness-school";

/** The pause before each request but the first, in milliseconds. */
export function waits(match = ""): number[] {
  const requests = sim.requests.filter(({ url }) => url.includes(match));
  return requests
    .slice(1)
    .map((request, index) => request.startedAt - requests[index].endedAt);
}

/** What a promise gave or threw, so that a check can explain either. */
export async function settle<T>(
  promise: Promise<T>,
): Promise<{ threw: boolean; value?: T; error?: unknown }> {
  try {
    return { threw: false, value: await promise };
  } catch (error) {
    return { threw: true, error };
  }
}

/** Each message of a conversation as a line, such as "user: Hello". */
export function linesOf(conversation: Conversation | undefined): string[] {
  const messages = conversation?.messages ?? [];
  return messages.map(({ role, text }) => `${role}: ${text}`);
}

/** A signal that someone aborts by hand, `ms` from now. */
export function abortsAfter(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
