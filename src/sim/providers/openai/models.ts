import type { Model } from "openai/resources/models";
import type { ModelInfo } from "../../catalog/catalog";
import type { Backend } from "../shared/backend";
import type { Route } from "../shared/host";
import { Rejection } from "../shared/rejection";

export function modelNamed(backend: Backend, id: string): ModelInfo {
  const model = backend.findModel("openai", id);
  if (model) return model;
  const message = `The model \`${id}\` does not exist or you do not have access to it.`;
  throw new Rejection(404, message, { code: "model_not_found" });
}

/** How hard a model reasons, given what the request asked for; null if it cannot. */
export function effortOf<Effort extends string>(
  { quirks }: ModelInfo,
  asked: Effort | null | undefined,
): Effort | "medium" | "none" | null {
  if (!quirks.includes("reasoning")) return null;
  return asked ?? (quirks.includes("thinks-by-default") ? "medium" : "none");
}

export function isReasoning(effort: string | null): boolean {
  return effort !== null && effort !== "none";
}

export function modelRoutes(backend: Backend): Route[] {
  return [
    {
      method: "GET",
      path: /^\/v1\/models$/,
      answer() {
        const ids = new Set(
          backend.modelsOf("openai").flatMap(({ id, snapshot }) => [id, snapshot]),
        );
        return JSON.stringify({ object: "list", data: [...ids].map(listed) });
      },
    },
    {
      method: "GET",
      path: /^\/v1\/models\/([^/]+)$/,
      answer(_, id) {
        modelNamed(backend, id);
        return JSON.stringify(listed(id));
      },
    },
  ];
}

function listed(id: string): Model {
  return { id, object: "model", created: 0, owned_by: "system" };
}
