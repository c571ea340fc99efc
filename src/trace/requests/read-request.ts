import type { Api, Conversation } from "../conversation";
import { readChatRequest } from "./chat";
import { fieldsOf } from "./lenient";
import { readMessagesRequest } from "./messages";
import { readResponsesRequest } from "./responses";

export { readChatMessages } from "./chat";
export { readAnthropicMessages } from "./messages";
export { readResponsesItems } from "./responses";

const READERS = {
  messages: readMessagesRequest,
  responses: readResponsesRequest,
  chat: readChatRequest,
};

/** The model API that a path or URL calls. Only the ending counts, as a base URL may be anything. */
export function apiOf(path: string): Api | undefined {
  const query = path.indexOf("?");
  const route = query < 0 ? path : path.slice(0, query);
  if (route.endsWith("/v1/messages")) return "messages";
  if (route.endsWith("/responses")) return "responses";
  if (route.endsWith("/chat/completions")) return "chat";
  return undefined;
}

/** Reads any JSON without throwing, since requests that the API refused are shown too. */
export function readRequest(api: Api, body: unknown): Conversation {
  return READERS[api](fieldsOf(body));
}
