import type { Demands, Model } from "../../sim/model/task";
import type { Conversation, Message, Turn } from "../../trace/conversation";
import { ASIDES } from "./behaviours";

/**
 * Keeps the scripted or practice model on its course while a schedule interferes. The model never
 * sees the turns that were put in its mouth, and a turn that did not get through is said again.
 * So whatever a schedule does, a harness that copes reaches the same end.
 */
export class SteadyModel {
  /** Turns that did not get through, by their place in their conversation. */
  readonly #held = new Map<string, { turn: Turn; length: number }>();
  /**
   * What the harness said to get the model going again, such as "Please continue.", with its
   * place in the history: the same words elsewhere are meant for the model.
   */
  readonly #nudges = new Set<string>();

  /** Call `hold` if the turn will not reach the harness whole. */
  next(model: Model, seen: Conversation, demands: Demands): { turn: Turn; hold(): void } {
    const messages = this.#withoutAsides(seen.messages);
    const turns = messages.filter(({ role }) => role === "assistant").length;
    const place = `${turns} ${seen.tools.length} ${messages[0]?.text}`;
    const held = this.#held.get(place);
    this.#held.delete(place);
    const nudges = held ? messages.splice(held.length) : [];
    for (const { text } of nudges) this.#nudges.add(`${messages.length} ${text}`);
    const turn = held?.turn ?? model({ ...seen, messages }, demands);
    return { turn, hold: () => this.#held.set(place, { turn, length: messages.length }) };
  }

  #withoutAsides(messages: Message[]): Message[] {
    const strayIds = new Set<string>();
    const shown: Message[] = [];
    for (const message of messages) {
      let { text, calls, results } = message;
      if (message.role === "assistant") {
        const kept = text.includes(ASIDES.wrong) ? 0 : text.includes(ASIDES.extra) ? -1 : Infinity;
        for (const { id } of calls.slice(kept)) strayIds.add(id);
        calls = calls.slice(0, kept);
        for (const aside of Object.values(ASIDES)) text = text.replaceAll(aside, "");
      } else {
        results = results.filter(({ id }) => !strayIds.has(id));
        if (this.#nudges.has(`${shown.length} ${text}`)) text = "";
      }
      const isEmpty = !text.trim() && calls.length + results.length === 0 && !message.attachments;
      if (!isEmpty) shown.push({ ...message, text, calls, results });
    }
    return shown;
  }
}
