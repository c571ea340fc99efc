import type { WorkStore } from "../../progress/store";
import { fieldsOf, jsonOrText } from "../../trace/requests/lenient";
import { isConditions, type Conditions } from "./conditions";

/** The id of the playground's saved work. No exercise's id can start with a colon. */
export const OWN_ID = ":playground";

const FORMAT = 1;

export function saveConditions(store: WorkStore, id: string, conditions: Conditions): void {
  store.setNote(id, JSON.stringify({ format: FORMAT, conditions }));
}

export function loadConditions(store: WorkStore, id: string): Conditions | undefined {
  const { conditions } = fieldsOf(jsonOrText(store.note(id) ?? ""));
  return isConditions(conditions) ? conditions : undefined;
}
