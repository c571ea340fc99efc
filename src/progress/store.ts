import { mergeWork } from "./merge";
import { emptyWork, newWriter, parseWork, type Work } from "./work";

export interface UnreadableSave {
  key: string;
  /** Of the exercise that it was saved for. */
  id: string;
  text: string;
}

/**
 * One course's saved work: a record for each exercise, written through to storage on every change.
 * Every write merges with what is stored, so that tabs cannot overwrite each other. When storage
 * fails, work stays in memory and is written with the next change that succeeds.
 */
export class WorkStore {
  readonly #prefix: string;
  readonly #storage: () => Storage;
  #writer = newWriter();
  readonly #records = new Map<string, Work>();
  readonly #unreadable = new Map<string, string>();
  readonly #unsaved = new Set<string>();
  readonly #listeners = new Set<(id?: string) => void>();
  #writable = false;
  /** Names the latest wipe that this tab knows of. */
  #lastWipe: string | null = null;
  #wipes = 0;

  /** `storage` is a function because even naming `localStorage` throws where it is blocked. */
  constructor(courseId: string, storage: () => Storage) {
    this.#prefix = `harness-school:${encodeURIComponent(courseId)}:`;
    this.#storage = storage;
    this.#writable = this.#attempt((storage) => {
      this.#lastWipe = storage.getItem(`${this.#prefix}wiped`);
      for (const key of this.#keys("work:")) this.#read(key);
      storage.setItem(`${this.#prefix}probe`, " ".repeat(1000));
      storage.removeItem(`${this.#prefix}probe`);
    });
  }

  /** False while storage is blocked or full. */
  get saving(): boolean {
    return this.#writable;
  }

  /** True if closing the page now would lose something. */
  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** How often the work has been wiped since the page opened. */
  get wipes(): number {
    return this.#wipes;
  }

  get unreadable(): UnreadableSave[] {
    return Array.from(this.#unreadable, ([key, text]) => {
      const id = key.slice(`${this.#prefix}work:`.length).replace(/:unreadable:\w+$/, "");
      return { key, id, text };
    });
  }

  get(id: string): Work {
    return this.#records.get(id) ?? emptyWork(id);
  }

  all(): Work[] {
    return [...this.#records.values()];
  }

  /** Merges a change, or a whole record from a file, into an exercise's work and saves it. */
  add(id: string, change: Partial<Work>): void {
    this.#absorb({ ...emptyWork(id), ...change, id });
    this.#unsaved.add(id);
    this.flush();
  }

  countAttempt(id: string): void {
    const soFar = this.get(id).attempts[this.#writer] ?? 0;
    this.add(id, { attempts: { [this.#writer]: soFar + 1 } });
  }

  /** Keeps a save from elsewhere that cannot be read, unless it is kept already. */
  keepUnreadable(id: string, text: string): void {
    if (this.unreadable.some((kept) => kept.text === text)) return;
    const key = `${this.#prefix}work:${id}:unreadable:${newWriter()}`;
    this.#unreadable.set(key, text);
    this.#attempt((storage) => storage.setItem(key, text));
    this.#notify();
  }

  /** Writes whatever is not yet in storage. */
  flush(): void {
    this.#catchUpWithWipe();
    const ids = [...this.#unsaved];
    if (ids.length === 0) return;
    for (const id of ids) if (this.#attempt(() => this.#write(id))) this.#unsaved.delete(id);
    this.#writable = !this.hasUnsaved;
    for (const id of ids) this.#notify(id);
  }

  /** Takes in a `storage` event: a change made by another tab. */
  receive({ key, newValue }: Pick<StorageEvent, "key" | "newValue">): void {
    this.#catchUpWithWipe();
    if (key === null) {
      // Something else on this host cleared all of storage.
      for (const id of this.#records.keys()) this.#unsaved.add(id);
      this.flush();
    } else if (key.startsWith(`${this.#prefix}work:`) && newValue !== null) {
      // The event may be from before a wipe.
      if (this.#wipes > 0 && this.#stored(key) !== newValue) return;
      const theirs = this.#take(key, newValue);
      // Two tabs can write at the same moment, each unaware. Writing the merger back heals that.
      if (theirs) this.add(theirs.id, {});
      else this.#notify();
    }
  }

  /** Removes all of this course's work, here and in other open tabs. False if storage refused. */
  wipe(): boolean {
    const wiped = this.#attempt((storage) => {
      for (const key of this.#keys("")) storage.removeItem(key);
      storage.setItem(`${this.#prefix}wiped`, (this.#lastWipe = newWriter()));
    });
    this.#forget();
    return wiped;
  }

  /** A small fact that goes with the work but needs no merging, such as the learner's place. */
  note(name: string): string | undefined {
    return this.#stored(this.#noteKey(name));
  }

  notes(): { name: string; value: string }[] {
    let names: string[] = [];
    const start = this.#noteKey("").length;
    this.#attempt(() => (names = this.#keys("note:").map((key) => key.slice(start))));
    return names.sort().map((name) => ({ name, value: this.note(name) ?? "" }));
  }

  setNote(name: string, value: string): void {
    this.#attempt((storage) => storage.setItem(this.#noteKey(name), value));
  }

  /** The listener gets the id of the record that changed, or nothing if any may have. */
  subscribe(listener: (id?: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #write(id: string): void {
    const storage = this.#storage();
    const key = `${this.#prefix}work:${id}`;
    const stored = this.#read(key);
    if (stored !== null && this.#unreadable.has(key)) {
      // Moved aside first: if there is no room for that, it is not overwritten either.
      const aside = `${key}:unreadable:${newWriter()}`;
      storage.setItem(aside, stored);
      this.#unreadable.set(aside, stored).delete(key);
    }
    const text = JSON.stringify(this.get(id));
    if (text !== stored) storage.setItem(key, text);
  }

  #read(key: string): string | null {
    const text = this.#storage().getItem(key);
    if (text !== null) this.#take(key, text);
    return text;
  }

  #take(key: string, text: string): Work | undefined {
    const work = parseWork(text);
    if (work) {
      this.#unreadable.delete(key);
      this.#absorb(work);
    } else {
      this.#unreadable.set(key, text);
    }
    return work;
  }

  #absorb(work: Work): void {
    this.#records.set(work.id, mergeWork(this.get(work.id), work));
  }

  /** Asks storage rather than trusting events, which a sleeping tab gets late or never. */
  #catchUpWithWipe(): void {
    const latest = this.#stored(`${this.#prefix}wiped`);
    if (latest === undefined || latest === this.#lastWipe) return;
    this.#lastWipe = latest;
    this.#forget();
    this.#attempt(() => this.#keys("work:").forEach((key) => this.#read(key)));
    this.#notify();
  }

  #forget(): void {
    this.#wipes++;
    // Attempts are counted for each writer, and the next learner's are not this one's.
    this.#writer = newWriter();
    this.#records.clear();
    this.#unreadable.clear();
    this.#unsaved.clear();
    this.#notify();
  }

  #stored(key: string): string | undefined {
    let value: string | undefined;
    this.#attempt((storage) => (value = storage.getItem(key) ?? undefined));
    return value;
  }

  #keys(kind: string): string[] {
    const storage = this.#storage();
    const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
    return keys.filter((key) => key.startsWith(this.#prefix + kind));
  }

  #noteKey(name: string): string {
    return `${this.#prefix}note:${name}`;
  }

  #attempt(use: (storage: Storage) => unknown): boolean {
    try {
      use(this.#storage());
      return true;
    } catch {
      return false;
    }
  }

  #notify(id?: string): void {
    for (const listener of this.#listeners) listener(id);
  }
}
