import type { MessageTokensCount } from "@anthropic-ai/sdk/resources/messages";
import type { Turn } from "../../../../trace/conversation";
import { textOf } from "../../../../trace/requests/content";
import { readRequest } from "../../../../trace/requests/read-request";
import type { ModelInfo } from "../../../catalog/catalog";
import type { WireRequest } from "../../../wire";
import type { Backend } from "../../shared/backend";
import { generate } from "../../shared/generation";
import type { Route } from "../../shared/host";
import { invalid } from "../../shared/rejection";
import { modelNamed } from "../models";
import { readBody } from "../read-body";
import { NEWER_VERSION } from "../versions";
import { checkMarks, useCache } from "./caching";
import { checkPrefill, mergeHistory } from "./history";
import { checkPairing } from "./pairing";
import { promptOf } from "./prompt";
import { messageOf } from "./reply";
import { countShape, newerShape, olderShape, type MessagesRequest } from "./request";
import { checkSettings, customTools, demandsOf } from "./settings";
import { streamOf } from "./stream";
import { Threads } from "./threads";

export function messagesRoutes(backend: Backend): Route[] {
  /** A paused turn is sent back as the last message, and is no prefill. Only scripts pause. */
  const pausedTexts = new Set<string>();
  const threads = new Threads();

  function accept(request: WireRequest, isCount = false) {
    const isNewer = request.headers["anthropic-version"] === NEWER_VERSION;
    const shape = isCount ? countShape : isNewer ? newerShape : olderShape;
    const body = threads.fillIn(readBody<MessagesRequest>(request.body, shape));
    const model = modelNamed(backend, body.model);
    checkSettings(body, model);
    const messages = mergeHistory(body, model, isNewer);
    checkPairing(messages, body);
    const last = messages.at(-1)!;
    if (last.role === "assistant" && !isCount) {
      if (!pausedTexts.has(textOf(body.messages.at(-1)!.content))) checkPrefill(last, model);
    }
    const prompt = promptOf(body, messages, model);
    checkMarks(prompt);
    return { body, model, prompt };
  }

  function create(request: WireRequest) {
    const { body, model, prompt } = accept(request);
    if (prompt.tokens > model.contextWindow) {
      throw invalid(`prompt is too long: ${prompt.tokens} tokens > ${model.contextWindow} maximum`);
    }
    const cacheUse = useCache(backend.cache, prompt, body, model);
    const isScripted = backend.model.hasScript;
    const turn = nextTurn(body);
    const generation = generate(turn, {
      model,
      promptTokens: prompt.tokens,
      maxTokens: body.max_tokens,
      stopSequences: body.stop_sequences,
      thinks: body.thinking ? asksToThink(body) : !isScripted && thinksUnasked(turn, model),
    });
    if (generation.stop === "pause_turn") pausedTexts.add(generation.text);

    const display = body.thinking?.display;
    const showsThinking = display
      ? display !== "omitted"
      : turn.thinking !== undefined || !model.quirks.includes("hidden-thinking");
    const answered = { body, model, prompt, cacheUse, generation, showsThinking };
    const message = messageOf(answered, backend.ids);
    threads.hold(body, request.body.length, message);
    return body.stream ? streamOf(message, generation.calls) : JSON.stringify(message);
  }

  function nextTurn(body: MessagesRequest): Turn {
    // A request for no tokens only warms the cache.
    if (body.max_tokens === 0) return { stop: "max_tokens" };
    const { system, messages } = body;
    const conversation = readRequest("messages", { system, messages, tools: customTools(body) });
    return backend.model.answer(conversation, demandsOf(body));
  }

  return [
    {
      method: "POST",
      path: /^\/v1\/messages$/,
      answer: create,
      tokensOf: (request) => accept(request).prompt.tokens,
    },
    {
      method: "POST",
      path: /^\/v1\/messages\/count_tokens$/,
      answer(request) {
        const input_tokens = accept(request, true).prompt.tokens;
        return JSON.stringify({ input_tokens } satisfies MessageTokensCount);
      },
    },
  ];
}

function asksToThink({ thinking }: MessagesRequest): boolean {
  return thinking?.type === "enabled" || thinking?.type === "adaptive";
}

/** Such models decide for themselves. Here they think before a call, so both cases are met. */
function thinksUnasked({ calls }: Turn, { quirks }: ModelInfo): boolean {
  return quirks.includes("thinks-by-default") && Boolean(calls?.length);
}
