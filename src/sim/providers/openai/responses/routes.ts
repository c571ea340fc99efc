import type { InputTokenCountResponse } from "openai/resources/responses/input-tokens";
import { readRequest } from "../../../../trace/requests/read-request";
import type { WireRequest } from "../../../wire";
import type { Backend } from "../../shared/backend";
import { generate } from "../../shared/generation";
import type { Route } from "../../shared/host";
import { invalid, Rejection } from "../../shared/rejection";
import { useCache } from "../caching";
import { effortOf, isReasoning } from "../models";
import { parseBody, shaped } from "../read-body";
import { checkHistory } from "./history";
import { promptOf, truncate } from "./prompt";
import { responseOf } from "./reply";
import { responsesShape, type ResponsesRequest } from "./request";
import { checkSettings, demandsOf } from "./settings";
import { inputFrom, ResponseStore } from "./store";
import { streamOf } from "./stream";

const ONE_RESPONSE = /^\/v1\/responses\/([^/]+)$/;

export function responsesRoutes(backend: Backend): Route[] {
  const store = new ResponseStore();

  function accept(request: WireRequest) {
    const body = shaped<ResponsesRequest>(parseBody(request.body), responsesShape);
    const model = backend.findModel("openai", body.model);
    if (!model) {
      const message = `The requested model '${body.model}' does not exist.`;
      throw invalid(message, "model", "model_not_found");
    }
    checkSettings(body, model);
    const history = store.historyOf(body);
    checkHistory(history, body, store);
    return { body, model, history, prompt: promptOf(body, history.items) };
  }

  function create(request: WireRequest) {
    const { body, model, history, prompt: whole } = accept(request);
    const excess = whole.tokens - model.contextWindow;
    const input = excess > 0 ? truncate(body, history.items, excess) : history.items;
    const prompt = excess > 0 ? promptOf(body, input) : whole;

    const { instructions, tools, reasoning } = body;
    const conversation = readRequest("responses", { instructions, input, tools });
    const turn = backend.model.answer(conversation, demandsOf(body, conversation));
    const promptTokens = prompt.tokens;
    const generation = generate(turn, {
      model,
      promptTokens,
      maxTokens: body.max_output_tokens,
      thinks: isReasoning(effortOf(model, reasoning?.effort)),
    });
    const cacheUse = useCache(backend.cache, prompt, body, model);
    const showsThinking = Boolean(
      reasoning?.summary ?? reasoning?.generate_summary ?? turn.thinking,
    );
    const answered = { body, model, promptTokens, cacheUse, generation, showsThinking };
    const response = responseOf(answered, backend);

    const json = JSON.stringify(response);
    if (response.store) {
      const weight = history.weight + request.body.length + json.length;
      const isAsSent = history.weight === 0 && excess <= 0;
      store.set(response.id, { input: inputFrom(isAsSent ? request.body : input), json, weight });
    }
    return body.stream ? streamOf(response, json) : json;
  }

  function retrieve(id: string): string {
    const stored = store.get(id);
    if (!stored) throw new Rejection(404, `Response with id '${id}' not found.`);
    return stored.json;
  }

  return [
    {
      method: "POST",
      path: /^\/v1\/responses$/,
      answer: create,
      tokensOf(request) {
        const { body, prompt } = accept(request);
        return Math.max(prompt.tokens, body.max_output_tokens ?? 0);
      },
    },
    {
      method: "POST",
      path: /^\/v1\/responses\/input_tokens$/,
      answer(request) {
        const input_tokens = accept(request).prompt.tokens;
        const count: InputTokenCountResponse = { object: "response.input_tokens", input_tokens };
        return JSON.stringify(count);
      },
    },
    { method: "GET", path: ONE_RESPONSE, answer: (_, id) => retrieve(id) },
    {
      method: "DELETE",
      path: ONE_RESPONSE,
      answer(_, id) {
        retrieve(id);
        store.delete(id);
        return JSON.stringify({ id, object: "response.deleted", deleted: true });
      },
    },
  ];
}
