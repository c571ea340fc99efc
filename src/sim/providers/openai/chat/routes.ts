import { readRequest } from "../../../../trace/requests/read-request";
import type { WireRequest } from "../../../wire";
import type { Backend } from "../../shared/backend";
import { generate } from "../../shared/generation";
import type { Route } from "../../shared/host";
import { invalid } from "../../shared/rejection";
import { useCache } from "../caching";
import { effortOf, isReasoning, modelNamed } from "../models";
import { OpenaiPrompt } from "../prompt";
import { parseBody, shaped } from "../read-body";
import { checkHistory } from "./history";
import { completionOf } from "./reply";
import { chatShape, type ChatRequest } from "./request";
import { checkSettings, demandsOf, maxTokensOf, stopsOf } from "./settings";
import { streamOf } from "./stream";

export function chatRoutes(backend: Backend): Route[] {
  function accept(request: WireRequest) {
    const sent = parseBody(request.body);
    if (!sent.model) throw invalid("you must provide a model parameter");
    const body = shaped<ChatRequest>(sent, chatShape);
    const model = modelNamed(backend, body.model);
    checkSettings(body, model);
    checkHistory(body.messages);
    return { body, model, prompt: promptOf(body) };
  }

  function create(request: WireRequest) {
    const { body, model, prompt } = accept(request);
    const promptTokens = prompt.tokens;
    if (promptTokens > model.contextWindow) {
      throw invalid(
        `This model's maximum context length is ${model.contextWindow} tokens. However, your messages resulted in ${promptTokens} tokens. Please reduce the length of the messages.`,
        "messages",
        "context_length_exceeded",
      );
    }
    const conversation = readRequest("chat", body);
    const generation = generate(backend.model.answer(conversation, demandsOf(body, conversation)), {
      model,
      promptTokens,
      maxTokens: maxTokensOf(body),
      stopSequences: stopsOf(body),
      thinks: isReasoning(effortOf(model, body.reasoning_effort)),
    });
    const cacheUse = useCache(backend.cache, prompt, body, model);
    const completion = completionOf({ body, model, promptTokens, cacheUse, generation }, backend);
    return body.stream ? streamOf(completion, body) : JSON.stringify(completion);
  }

  return [
    {
      method: "POST",
      path: /^\/v1\/chat\/completions$/,
      answer: create,
      tokensOf(request) {
        const { body, prompt } = accept(request);
        return Math.max(prompt.tokens, maxTokensOf(body) ?? 0);
      },
    },
  ];
}

function promptOf({ tools, messages }: ChatRequest): OpenaiPrompt {
  const prompt = new OpenaiPrompt();
  for (const tool of tools ?? []) prompt.addTool(tool.function);
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    prompt.addMessage(role === "tool" ? tool_call_id! : role, content);
    if (role !== "assistant") continue;
    for (const { id, function: call } of tool_calls ?? [])
      prompt.add(id, call.name + call.arguments);
  }
  return prompt;
}
