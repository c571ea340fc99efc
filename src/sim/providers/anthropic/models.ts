import type { ModelInfo as ListedModel, ModelLine } from "@anthropic-ai/sdk/resources/models";
import type { ModelInfo } from "../../catalog/catalog";
import type { Backend } from "../shared/backend";
import type { Route } from "../shared/host";
import { invalid, Rejection } from "../shared/rejection";

export function modelNamed(backend: Backend, id: string): ModelInfo {
  const model = backend.findModel("anthropic", id);
  if (!model) throw new Rejection(404, `model: ${id}`);
  return model;
}

export function modelRoutes(backend: Backend): Route[] {
  return [
    {
      method: "GET",
      path: /^\/v1\/models$/,
      answer({ url }) {
        const query = new URLSearchParams(url.split("?")[1]);
        return JSON.stringify(page(backend.modelsOf("anthropic").map(listed), query));
      },
    },
    {
      method: "GET",
      path: /^\/v1\/models\/([^/]+)$/,
      answer: (_, id) => JSON.stringify(listed(modelNamed(backend, id))),
    },
  ];
}

function page(models: ListedModel[], query: URLSearchParams) {
  const limit = Number(query.get("limit") ?? 20);
  if (!Number.isInteger(limit) || limit < 1 || limit > 1000) throw invalid("limit: range: 1..1000");
  const indexOf = (cursor: string) => models.findIndex(({ id }) => id === query.get(cursor));
  const before = indexOf("before_id");
  const ahead = before < 0 ? models.slice(indexOf("after_id") + 1) : models.slice(0, before);
  const data = before < 0 ? ahead.slice(0, limit) : ahead.slice(-limit);
  const [first_id, last_id] = [data[0]?.id ?? null, data.at(-1)?.id ?? null];
  return { data, has_more: ahead.length > limit, first_id, last_id };
}

function listed(model: ModelInfo): ListedModel {
  const words = model.id.replace(/(\d)-(?=\d)/, "$1.").replaceAll("-", " ");
  return {
    type: "model",
    id: model.snapshot,
    display_name: words.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
    // The epoch is what the API gives where it knows no release date.
    created_at: "1970-01-01T00:00:00Z",
    lifecycle: "active",
    deprecated_at: null,
    retires_at: null,
    line: (/haiku|sonnet|opus|fable|mythos/.exec(model.id)?.[0] as ModelLine) ?? null,
    max_input_tokens: model.contextWindow,
    max_tokens: model.maxOutput,
    capabilities: null,
  };
}
