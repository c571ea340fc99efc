import { LRUCache } from "lru-cache";
import type { Api, Conversation, Message, Tool } from "../conversation";
import type { Exchange, TraceIndex } from "../exchanges";
import { readReply } from "../replies/read-reply";
import type { Reply } from "../replies/reply";
import { fieldsOf, stringOf } from "../requests/lenient";
import { apiOf } from "../requests/read-request";
import { BodyReader } from "./body-reader";
import { changesBetween, type Change } from "./changes";
import { Lineage } from "./lineage";
import { isSame, MessagePool } from "./message-pool";

/** A request to one of the model APIs. Its messages are with `ModelCalls.conversation`. */
export interface ModelCall {
  exchange: Exchange;
  api: Api;
  /** As the request names it. */
  model: string;
  system: string;
  /** The same list as in the call before, where the tools are the same. */
  tools: Tool[];
  /** The earlier call whose history this one carries on or sends again. */
  continues?: ModelCall;
  /** Whether the server holds the history, found by `previous_response_id` or by a thread. */
  stored: boolean;
}

/** The model calls of a trace, read as far as they are asked for. It follows a growing index. */
export class ModelCalls {
  readonly #index: TraceIndex;
  readonly #calls: ModelCall[] = [];
  readonly #byRequest = new Map<number, ModelCall>();
  #read = 0;
  readonly #pool = new MessagePool();
  readonly #bodies = new BodyReader(this.#pool);
  readonly #lineage = new Lineage<ModelCall>(this.#pool);
  /** Calls whose replies the lineage has not yet been told of. */
  readonly #open = new Set<ModelCall>();
  readonly #byReplyId = new Map<string, ModelCall>();
  readonly #replies = new Map<Exchange, { chunks: number; reply: Reply }>();
  /** Every call's list of messages at once would take quadratic memory. */
  readonly #sent = new LRUCache<ModelCall, Message[]>({
    maxSize: 200_000,
    sizeCalculation: (messages) => messages.length + 1,
  });
  /** What each stored call added; unlike a resent history, these take linear memory. */
  readonly #added = new Map<ModelCall, Message[]>();

  constructor(index: TraceIndex) {
    this.#index = index;
  }

  /** In start order. Each is read as it is reached, so a walk can pause, or use it while warm. */
  *[Symbol.iterator](): Iterator<ModelCall> {
    for (let at = 0; ; at++) {
      while (at === this.#calls.length) if (!this.#readNext()) return;
      yield this.#calls[at]!;
    }
  }

  /** Absent where that request called no model. */
  call(request: number): ModelCall | undefined {
    while ((this.#index.exchanges[this.#read]?.request ?? Infinity) <= request) this.#readNext();
    return this.#byRequest.get(request);
  }

  /** What a request got back so far, with no need to read any request's body. */
  reply(exchange: Exchange): Reply | undefined {
    const api = apiOfExchange(exchange);
    if (!api || !exchange.response) return undefined;
    const chunks = exchange.chunks.length;
    if (this.#replies.get(exchange)?.chunks !== chunks) {
      this.#replies.set(exchange, { chunks, reply: readReply(api, exchange.responseText) });
    }
    return this.#replies.get(exchange)!.reply;
  }

  /** What the model saw. Equal messages are one object throughout the trace. */
  conversation(call: ModelCall): Conversation {
    const parts: Message[][] = [];
    let first = call;
    for (; first.stored; first = first.continues!) parts.push(this.#added.get(first)!);
    let sent = this.#sent.get(first);
    if (!sent) {
      sent = this.#bodies.read(first.api, first.exchange.body).messages;
      this.#sent.set(first, sent);
    }
    const messages = parts.length > 0 ? sent.concat(...parts.reverse()) : sent;
    return { system: call.system, tools: call.tools, messages };
  }

  /** The call's messages, against those of the call that it continues or of any other. */
  changes(call: ModelCall, since = call.continues): Change[] {
    const before = since ? this.conversation(since).messages : [];
    return changesBetween(before, this.conversation(call).messages);
  }

  #readNext(): boolean {
    const exchange = this.#index.exchanges[this.#read];
    if (!exchange) return false;
    this.#read++;
    const api = apiOfExchange(exchange);
    if (api) this.#add(exchange, api);
    return true;
  }

  #add(exchange: Exchange, api: Api): void {
    this.#noteRepliesBefore(exchange);
    const { fields, messages, ...sent } = this.#bodies.read(api, exchange.body);
    const last = this.#calls.at(-1);
    // Anthropic's threads hold the system prompt and the tools too.
    const thread = this.#byReplyId.get(stringOf(fieldsOf(fields.thread).previous_message_id));
    if (thread) [sent.system, sent.tools] = [thread.system, thread.tools];
    const call: ModelCall = {
      exchange,
      api,
      model: stringOf(fields.model),
      system: last?.system === sent.system ? last.system : sent.system,
      tools: last && isSame(last.tools, sent.tools) ? last.tools : sent.tools,
      continues: thread ?? this.#byReplyId.get(stringOf(fields.previous_response_id)),
      stored: false,
    };
    if (call.continues) {
      call.stored = true;
      const reply = this.#pool.shareOne(this.reply(call.continues.exchange)!.message);
      this.#added.set(call, [reply, ...messages]);
    } else {
      const akin = ({ system, tools }: ModelCall) =>
        system === call.system && isSame(tools, call.tools);
      call.continues = this.#lineage.add(call, messages, akin);
      this.#sent.set(call, messages);
    }
    this.#calls.push(call);
    this.#byRequest.set(exchange.request, call);
    this.#open.add(call);
  }

  #noteRepliesBefore({ index }: Exchange): void {
    for (const call of this.#open) {
      const { exchange } = call;
      const ended = (exchange.end?.index ?? Infinity) < index;
      // A harness may go on at the last event of a stream, before the stream has closed.
      if (!ended && (exchange.chunks.at(-1)?.index ?? Infinity) > index) continue;
      const reply = exchange.ok ? this.reply(exchange) : undefined;
      if (ended || reply?.stop) this.#open.delete(call);
      if (!reply?.stop) continue;
      this.#lineage.addReply(call, reply.message);
      if (reply.id) this.#byReplyId.set(reply.id, call);
    }
  }
}

export function apiOfExchange({ method, url }: Exchange): Api | undefined {
  return method === "POST" ? apiOf(url) : undefined;
}
