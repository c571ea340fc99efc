import type { Response } from "openai/resources/responses/responses";
import { BoundedMap, STORE_BUDGET } from "../../shared/bounded-map";
import { invalid, Rejection } from "../../shared/rejection";
import { responseId, stemOf } from "./item-ids";
import type { Item, ResponsesRequest, SentItem } from "./request";

interface Stored {
  /** All that the model read, earlier responses included, so it needs none of them to be kept. */
  input(): Item[];
  /** The response, as JSON. */
  json: string;
  weight: number;
}

/** A request's items with the stored ones filled in. */
export interface History {
  items: Item[];
  /** How many of them came from the previous response. */
  inherited: number;
  /** The size of all that came from the store. */
  weight: number;
}

const outputOf = ({ json }: Stored) => (JSON.parse(json) as Response).output as Item[];

/** The responses made with `store` on. The oldest go when it is full. */
export class ResponseStore extends BoundedMap<string, Stored> {
  constructor() {
    super(STORE_BUDGET);
  }

  holdsItem(id: string): boolean {
    return this.#homeOf(id) !== undefined;
  }

  historyOf(body: ResponsesRequest): History {
    const history = this.#inherit(body.previous_response_id);
    const outputs = new Map<Stored, Item[]>();
    for (const item of itemsOf(body)) {
      if (item.type !== "item_reference") {
        history.items.push(item);
        continue;
      }
      const home = this.#homeOf(item.id);
      if (home && !outputs.has(home)) {
        outputs.set(home, outputOf(home));
        history.weight += home.json.length;
      }
      const found = home && outputs.get(home)!.find(({ id }) => id === item.id);
      if (!found) throw itemNotFound(item.id, body);
      history.items.push(found);
    }
    return history;
  }

  #inherit(id: string | null | undefined): History {
    if (id == null) return { items: [], inherited: 0, weight: 0 };
    const previous = this.get(id);
    if (!previous) {
      const message = `Previous response with id '${id}' not found.`;
      throw invalid(message, "previous_response_id", "previous_response_not_found");
    }
    const items = [...previous.input(), ...outputOf(previous)];
    return { items, inherited: items.length, weight: previous.weight };
  }

  #homeOf(itemId: string): Stored | undefined {
    const stem = stemOf(itemId);
    return stem === undefined ? undefined : this.get(responseId(stem));
  }
}

function itemsOf({ input }: ResponsesRequest): SentItem[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : (input ?? []);
}

/**
 * Most responses are never asked for again, and one text costs far less to keep than many items. So
 * a request that refers to nothing stored may be given as its body.
 */
export function inputFrom(source: Item[] | string): Stored["input"] {
  return () => (typeof source === "string" ? (itemsOf(JSON.parse(source)) as Item[]) : source);
}

export function itemNotFound(id: string, { store }: ResponsesRequest): Rejection {
  const advice =
    store === false
      ? " Items are not persisted when `store` is set to false. Try again with `store` set to true, or remove this item from your input."
      : "";
  return new Rejection(404, `Item with id '${id}' not found.${advice}`, { param: "input" });
}
