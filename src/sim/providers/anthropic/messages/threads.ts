import type { Message } from "@anthropic-ai/sdk/resources/messages";
import { BoundedMap, STORE_BUDGET } from "../../shared/bounded-map";
import { invalid, Rejection } from "../../shared/rejection";
import type { Block, MessagesRequest, SentMessage } from "./request";

/** What it costs to remember only that a reply was continued. */
const SPENT = { weight: 200 };
const FIXED_FIELDS = ["system", "tools"] as const;

interface Thread {
  /** Absent once the reply has been continued, which it can be only once. */
  held?: Pick<MessagesRequest, "system" | "tools" | "messages">;
  weight: number;
}

/** Conversations that the server holds, under their last reply's id. The SDK's tool runner uses them. */
export class Threads {
  readonly #byReply = new BoundedMap<string, Thread>(STORE_BUDGET);

  /** The request as it would be if it had sent everything itself. */
  fillIn(body: MessagesRequest): MessagesRequest {
    if (body.thread?.type !== "continue") return body;
    const id = body.thread.previous_message_id;
    const thread = this.#byReply.get(id);
    if (!thread) {
      throw new Rejection(404, `No thread was found for ${id}.`, { code: "thread_not_found" });
    }
    const { held } = thread;
    if (!held) {
      throw invalid(`${id} has already been continued.`, undefined, "thread_already_continued");
    }
    const changed = FIXED_FIELDS.filter(
      (field) => body[field] && JSON.stringify(body[field]) !== JSON.stringify(held[field]),
    );
    if (changed.length > 0) {
      const message = `${changed.join(" and ")} must stay the same throughout a thread.`;
      throw invalid(message, undefined, "thread_fingerprint_mismatch");
    }
    return { ...body, ...held, messages: [...held.messages, ...body.messages] };
  }

  /** Takes a filled-in request, and the length of the JSON that was sent for it. */
  hold({ thread, system, tools, messages }: MessagesRequest, length: number, reply: Message): void {
    if (!thread) return;
    let weight = length + JSON.stringify(reply).length;
    if (thread.type === "continue") {
      weight += this.#byReply.get(thread.previous_message_id)!.weight;
      this.#byReply.set(thread.previous_message_id, SPENT);
    }
    const kept = messages.filter(({ content }) => content?.length).map(withoutMarks);
    if (reply.content.length > 0)
      kept.push({ role: "assistant", content: reply.content as Block[] });
    this.#byReply.set(reply.id, { held: { system, tools, messages: kept }, weight });
  }
}

/** A cache mark counts for the request that sent it, or a long thread would gather too many. */
function withoutMarks(message: SentMessage): SentMessage {
  const { content } = message;
  if (!Array.isArray(content) || !content.some((block) => "cache_control" in block)) return message;
  return { ...message, content: content.map((block) => ({ ...block, cache_control: null })) };
}
