/** A small choice about the page, shared by all courses on a host. Losing one is harmless. */
export class Preference<Value extends string> {
  readonly #key: string;
  #value = $state<Value>();

  constructor(name: string, choices: readonly Value[]) {
    this.#key = `harness-school-preference:${name}`;
    try {
      const stored = localStorage.getItem(this.#key);
      this.#value = choices.find((choice) => choice === stored);
    } catch {
      // Storage is blocked: start from the default.
    }
  }

  /** Undefined until the learner has chosen. */
  get value(): Value | undefined {
    return this.#value;
  }

  set value(value: Value | undefined) {
    this.#value = value;
    try {
      if (value) localStorage.setItem(this.#key, value);
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked or full: the choice lasts until the page closes.
    }
  }
}
