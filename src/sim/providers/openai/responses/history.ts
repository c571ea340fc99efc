import { invalid } from "../../shared/rejection";
import { isPartner, ownerOf, reasoningId, stemOf } from "./item-ids";
import type { Item, ResponsesRequest } from "./request";
import { itemNotFound, type History, type ResponseStore } from "./store";

type Reasoning = Extract<Item, { type: "reasoning" }>;

export function checkHistory(history: History, body: ResponsesRequest, store: ResponseStore) {
  const { items, inherited } = history;
  const seen = new Set<string>();
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    if (index >= inherited) {
      if (item.id) checkId(item, item.id, index - inherited, seen);
      if (item.type === "reasoning") checkReasoning(item, items[index + 1], body, store);
    }
    const id = item.id ?? (item.type === "reasoning" && ownerOf(item.encrypted_content ?? ""));
    if (id) seen.add(id);
  }
  checkPairing(items);
}

function checkId({ type = "message" }: Item, id: string, index: number, seen: Set<string>): void {
  if (type === "function_call" && !id.startsWith("fc")) {
    const param = `input[${index}].id`;
    const message = `Invalid '${param}': '${id}'. Expected an ID that begins with 'fc'.`;
    throw invalid(message, param, "invalid_value");
  }
  const stem = stemOf(id);
  if (stem === undefined) return;
  if (seen.has(id)) {
    throw invalid(
      `Duplicate item found with id ${id}. Remove duplicate items from your input and try again.`,
      "input",
    );
  }
  if (isPartner(id) && !seen.has(reasoningId(stem))) {
    throw invalid(
      `Item '${id}' of type '${type}' was provided without its required 'reasoning' item: '${reasoningId(stem)}'.`,
      "input",
    );
  }
}

function checkReasoning(
  { id, encrypted_content }: Reasoning,
  next: Item | undefined,
  body: ResponsesRequest,
  store: ResponseStore,
): void {
  if (encrypted_content != null) checkEncrypted(encrypted_content, id);
  if (!id) return;
  const isStored = store.holdsItem(id);
  if (!isStored && encrypted_content == null) throw itemNotFound(id, body);

  // A stored item knows its partner by id. One that travels encrypted takes any of the model's.
  const isFollowed = isStored
    ? next?.id && stemOf(next.id) === stemOf(id)
    : next && (next.type === "function_call" || ("role" in next && next.role === "assistant"));
  if (isFollowed) return;
  throw invalid(
    `Item '${id}' of type 'reasoning' was provided without its required following item.`,
    "input",
  );
}

function checkEncrypted(content: string, id: string | null | undefined): void {
  const owner = ownerOf(content);
  if (owner && (!id || id === owner)) return;
  const reason = owner
    ? "Encrypted content item_id did not match the target item id."
    : "Encrypted content could not be decrypted or parsed.";
  throw invalid(
    `The encrypted content${id ? ` for item ${id}` : ""} could not be verified. Reason: ${reason}`,
    undefined,
    "invalid_encrypted_content",
  );
}

function checkPairing(items: Item[]): void {
  const isSettled = new Map<string, boolean>();
  for (const item of items) {
    if (item.type === "function_call") isSettled.set(item.call_id, item.async === true);
    if (item.type !== "function_call_output") continue;
    if (!isSettled.has(item.call_id)) {
      throw invalid(
        `No tool call found for function call output with call_id ${item.call_id}.`,
        "input",
      );
    }
    isSettled.set(item.call_id, true);
  }
  for (const [id, settled] of isSettled) {
    if (!settled) throw invalid(`No tool output found for function call ${id}.`, "input");
  }
}
