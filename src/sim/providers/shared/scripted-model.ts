import type { Conversation, Turn } from "../../../trace/conversation";
import { isFields } from "../../../trace/requests/lenient";
import { practiceModel } from "../../model/practice-model";
import type { Demands, Interference, ScriptedTurn } from "../../model/task";
import { CallLog } from "./call-log";

/** Plays the queued turns, and then lets the practice model answer. */
export class ScriptedModel {
  #queue: ScriptedTurn[] = [];
  #played = 0;
  readonly #log = new CallLog();
  readonly #keepsCalls: boolean;
  readonly #interfere?: Interference;

  constructor(keepsCalls: boolean, interfere?: Interference) {
    this.#interfere = interfere;
    this.#keepsCalls = keepsCalls;
  }

  get calls(): Conversation[] {
    return this.#log.calls;
  }

  get hasScript(): boolean {
    return this.#played < this.#queue.length;
  }

  script(turns: ScriptedTurn[]): void {
    if (!this.hasScript) [this.#queue, this.#played] = [[], 0];
    for (const turn of turns) this.#queue.push(turn);
  }

  answer(conversation: Conversation, demands: Demands): Turn {
    if (this.#keepsCalls) this.#log.add(conversation);
    if (!this.#interfere) return this.#nextTurn(conversation, demands);
    return this.#interfere(this.#nextTurn.bind(this), conversation, demands);
  }

  #nextTurn(conversation: Conversation, demands: Demands): Turn {
    if (!this.hasScript) return practiceModel(conversation, demands);
    const next = this.#queue[this.#played++];
    const turn = typeof next === "function" ? next(conversation) : next;
    if (typeof turn === "string") return { text: turn };
    if (isFields(turn) && !("then" in turn)) return turn;
    throw new TypeError(
      `A scripted turn came out as ${String(turn)}. Give sim.model.reply a string, { text, calls, stop }, or a function that returns one and is not async.`,
    );
  }
}
