import type { Exchange } from "../trace/exchanges";
import type { RuleId } from "./catalogue";
import type { Finding } from "./finding";

export function findingAt({ request, source }: Exchange, rule: RuleId, message: string): Finding {
  return { rule, message, request, source };
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${Math.round(ms / 10) / 100} s`;
}
