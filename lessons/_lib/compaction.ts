import type { Prompt, Send } from "./call-model";
import { clip } from "./clip";
import { countTokens } from "./count-tokens";
import { cutPoint } from "./cut-point";
import type { Message } from "./messages";
import { MODEL } from "./models";
import { summariseLong } from "./summarise-long";
import { summariseOnce, transcriptOf } from "./summary";
import { wrapInTag } from "./tag";

function withoutThinking({ role, content }: Message): Message {
  if (typeof content === "string") return { role, content };
  // A real API may also send "redacted_thinking", which is bound the same way.
  const rest = content.filter(({ type }) => !type.endsWith("thinking"));
  return { role, content: rest };
}

/** A new history: a summary, then the last messages. `keep` is 1 or more. */
export async function compact(
  history: Message[],
  keep: number,
  summarise: (older: Message[]) => Promise<string>,
): Promise<Message[]> {
  const cut = cutPoint(history, keep);
  if (cut === 0) return history;
  const summary = await summarise(history.slice(0, cut));
  // Thinking is signed for the history that stood before it.
  const recent = history.slice(cut).map(withoutThinking);
  return [
    { role: "user", content: wrapInTag("summary", summary) },
    ...recent.filter(({ content }) => content.length > 0),
  ];
}

/** How many messages to keep, or nothing if a summary is not worth having. */
async function planFor(prompt: Prompt, limit: number, keep: number) {
  const tokens = await countTokens(prompt);
  if (tokens <= limit) return undefined;
  const tokensKeeping = async (count: number) => {
    const messages = await compact(prompt.messages, count, async () => "");
    return countTokens({ ...prompt, messages });
  };
  if ((await tokensKeeping(keep)) <= limit / 2) return keep;
  // Those would leave too little room, and the next turn would compact again.
  const freed = tokens - (await tokensKeeping(1));
  return freed >= limit / 4 ? 1 : undefined;
}

/**
 * Compacts a prompt of more than `limit` tokens (400 or more) before it is
 * sent. It does so in the caller's own history, so that one summary serves for
 * many turns. It keeps fewer than `keep` messages if they are large, and sends
 * the prompt as it is if nearly all of it would have to stay.
 */
export function withCompaction(
  send: Send,
  { limit, keep = 3 }: { limit: number; keep?: number },
): Send {
  return async (prompt) => {
    const kept = await planFor(prompt, limit, keep);
    if (kept === undefined) return send(prompt);

    const { messages, model = MODEL } = prompt;
    const sameModel: Send = (request) => send({ ...request, model });
    // Counted in characters, and a token is seldom less than one of those.
    const size = limit;
    const ask = async (text: string) =>
      clip(await summariseOnce(text, sameModel), size / 4);
    const shorter = await compact(messages, kept, (older) =>
      summariseLong(transcriptOf(older), size, ask),
    );
    messages.splice(0, messages.length, ...shorter);
    return send(prompt);
  };
}
