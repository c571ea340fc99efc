import type { Send } from "./call-model";
import { countTokens } from "./count-tokens";
import type { Message } from "./messages";
import { MODEL } from "./models";
import { summariseLong, transcriptOf } from "./summary";
import { wrapInTag } from "./tag";

function holdsResults({ content }: Message): boolean {
  if (typeof content === "string") return false;
  return content.some((block) => block.type === "tool_result");
}

/** The latest cut that keeps `keep` messages and parts no call and result. */
export function cutPoint(history: Message[], keep: number): number {
  let cut = Math.max(0, history.length - keep);
  while (cut > 0 && holdsResults(history[cut])) cut--;
  return cut;
}

function withoutThinking({ role, content }: Message): Message {
  if (typeof content === "string") return { role, content };
  return { role, content: content.filter(({ type }) => type !== "thinking") };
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

/**
 * Compacts a prompt of more than `limit` tokens before it is sent. It does so
 * in the caller's own history, so that one summary serves for many turns.
 */
export function withCompaction(
  send: Send,
  { limit, keep = 3 }: { limit: number; keep?: number },
): Send {
  return async (prompt) => {
    if ((await countTokens(prompt)) > limit) {
      const { messages, model = MODEL } = prompt;
      const ask: Send = (request) => send({ ...request, model });
      // Counted in characters, and a token is seldom less than one of those.
      const shorter = await compact(messages, keep, (older) =>
        summariseLong(transcriptOf(older), limit, ask),
      );
      messages.splice(0, messages.length, ...shorter);
    }
    return send(prompt);
  };
}
