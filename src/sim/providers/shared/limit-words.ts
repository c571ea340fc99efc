import type { WireRequest } from "../../wire";
import { fieldsOf, jsonOrText, stringOf } from "../../../trace/requests/lenient";

const PERIODS = new Map([
  [1000, "second"],
  [60_000, "minute"],
  [3_600_000, "hour"],
  [86_400_000, "day"],
]);

/** A limit's window, as it reads after "per". */
export function periodOf(perMs: number): string {
  return PERIODS.get(perMs) ?? `${perMs / 1000} seconds`;
}

/** The model that a request names. It may be refused before anything has checked its body. */
export function modelNamedIn(request: WireRequest): string {
  return stringOf(fieldsOf(jsonOrText(request.body)).model) || "this model";
}
