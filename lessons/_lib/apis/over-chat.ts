import type { Send } from "../call-model";
import type { Message } from "../messages";
import { postChat, type ChatMessage } from "./chat-wire";
import { fromChat } from "./from-chat";

/** A `Send` for Chat Completions, given a way to translate one message. */
export function overChat(toChat: (message: Message) => ChatMessage[]): Send {
  return async (prompt) =>
    fromChat(await postChat(prompt, prompt.messages.flatMap(toChat)));
}
