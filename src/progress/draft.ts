import type { WorkStore } from "./store";
import {
  covers,
  isUntouched,
  newWriter,
  nextMoment,
  tallyOf,
  type Version,
  type Work,
} from "./work";

/** What an editor shows of an exercise's work. */
export interface DraftView {
  code: string;
  /** The starter that the code grew from, where the author has changed it since. */
  oldStarter?: string;
  /** The learner's other versions, newest first. */
  others: Version[];
  /** Those of the others that the learner has not been told about. */
  conflicts: Version[];
}

/**
 * One editor's hold on an exercise's work. Until the learner types in it, it follows the newest
 * version. From then on it has a version of its own, which no other tab can replace.
 */
export class Draft {
  readonly #store: WorkStore;
  readonly #id: string;
  readonly #starter: string;
  #own?: Version;
  #beforeReset?: Version;

  constructor(store: WorkStore, id: string, starter: string) {
    this.#store = store;
    this.#id = id;
    this.#starter = starter;
  }

  get view(): DraftView {
    const { versions, shelved } = this.#work;
    const base = this.#base;
    const code = base?.code ?? this.#starter;
    const others = versions.filter(
      (version, index) =>
        !isUntouched(version) &&
        version.code !== code &&
        versions.findIndex((twin) => twin.code === version.code) === index,
    );
    return {
      code,
      oldStarter: base && base.starter !== this.#starter ? base.starter : undefined,
      others,
      conflicts: others.filter((version) => !covers(shelved, version)),
    };
  }

  /** Guards this editor's version against other tabs, until the returned function is called. */
  hold(): () => void {
    return this.#store.subscribe(() => {
      const own = this.#own;
      if (!own) return;
      const { versions, replaced, deleted } = this.#work;
      if (versions.some(({ writer }) => writer === own.writer)) return;
      // After a wipe, the record does not know of the version at all.
      const editedElsewhere = covers(replaced, own) && !covers(deleted, own);
      this.#own = editedElsewhere && !isUntouched(own) ? { ...own, edit: own.edit + 1 } : undefined;
      if (this.#own) this.#store.add(this.#id, { versions: [this.#own] });
    });
  }

  edit(code: string): void {
    if (code === this.view.code) return;
    const starter = code === this.#starter ? code : (this.#base?.starter ?? this.#starter);
    this.#carryOn(code, starter);
  }

  /** Stops telling the learner that the starter has changed. */
  acceptStarter(): void {
    this.#carryOn(this.view.code, this.#starter);
  }

  /** Goes back to the starter, and keeps the present code among the other versions. */
  reset(): void {
    if (this.view.code === this.#starter) return;
    this.#beforeReset = this.#base;
    this.switchTo({ code: this.#starter, starter: this.#starter });
  }

  /** Works after a reload too, where the newest version is the one that was reset. */
  undoReset(): void {
    const { others } = this.view;
    const earlier = others.find(({ code }) => code === this.#beforeReset?.code) ?? others[0];
    if (earlier) this.switchTo(earlier);
  }

  /** Shows other code, and keeps the present code among the other versions. */
  switchTo({ code, starter }: Pick<Version, "code" | "starter">): void {
    const left = this.#withCode(this.view.code);
    this.#save(
      { writer: newWriter(), edit: 1, code, starter },
      { replaced: tallyOf(this.#spentBy(code)), shelved: tallyOf(left) },
    );
  }

  /** Keeps the conflicting versions, but stops telling the learner about them. */
  shelveConflicts(): void {
    this.#store.add(this.#id, { shelved: tallyOf(this.view.conflicts) });
  }

  discard({ code }: Version): void {
    const deleted = tallyOf(this.#withCode(code));
    this.#store.add(this.#id, { replaced: deleted, deleted });
  }

  get #work(): Work {
    return this.#store.get(this.#id);
  }

  /** The version on show, unless it is only a starter. */
  get #base(): Version | undefined {
    const version = this.#own ?? this.#work.versions[0];
    return version && !isUntouched(version) ? version : undefined;
  }

  #carryOn(code: string, starter: string): void {
    const { writer, edit } = this.#own ?? { writer: newWriter(), edit: 0 };
    this.#save(
      { writer, edit: edit + 1, code, starter },
      { replaced: tallyOf(this.#spentBy(this.view.code)) },
    );
  }

  #save(version: Omit<Version, "at">, change: Partial<Work>): void {
    this.#own = { ...version, at: nextMoment(this.#work) };
    this.#store.add(this.#id, { ...change, versions: [this.#own] });
  }

  #withCode(code: string): Version[] {
    return this.#work.versions.filter((version) => version.code === code);
  }

  /** The versions that hold nothing more, once a new one starts from this code. */
  #spentBy(code: string): Version[] {
    return this.#work.versions.filter((version) => version.code === code || isUntouched(version));
  }
}
