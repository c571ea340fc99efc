import type { Course } from "../../course/course";
import type { WorkStore } from "../store";
import { currentCode, isUntouched, writersIn, type Work } from "../work";
import { tidyName, type HandIn } from "./format";

const NAME_NOTE = "name";
/** Real keys are at least this long. */
const VENDOR_KEY = /\bsk-[\w-]{40,}/g;

/** The name under which this browser's work was last saved or opened. */
export const learnerName = (store: WorkStore) => store.note(NAME_NOTE);

export function isSameName(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

export const nameKey = (name: string) => tidyName(name).toLowerCase();

/** Changes whenever there is something that an earlier file lacks. */
export function stateOfWork(store: WorkStore): string {
  return JSON.stringify([store.all(), store.unreadable]);
}

/** Gathers all that the store holds, less any API key that the learner pasted into their code. */
export function packWork(
  store: WorkStore,
  { id, title }: Pick<Course, "id" | "title">,
  name: string,
): { handIn: HandIn; keysLeftOut: boolean } {
  store.flush();
  store.setNote(NAME_NOTE, tidyName(name));
  const whole: HandIn = {
    course: { id, title },
    name: tidyName(name),
    savedAt: Date.now(),
    work: store.all().sort((a, b) => (a.id < b.id ? -1 : 1)),
    notes: store.notes().filter(({ name }) => name !== NAME_NOTE),
    unreadable: store.unreadable.map(({ id, text }) => ({ id, text })),
  };
  // A key in a starter is the author's prop, and checks may depend on it.
  const starters = whole.work.flatMap(({ versions }) => versions.map(({ starter }) => starter));
  let keysLeftOut = false;
  const hide = (key: string) => {
    if (starters.some((starter) => starter.includes(key))) return key;
    keysLeftOut = true;
    return "KEY_LEFT_OUT";
  };
  const text = JSON.stringify(whole, (_, value: unknown) =>
    typeof value === "string" ? value.replace(VENDOR_KEY, hide) : value,
  );
  return { handIn: JSON.parse(text) as HandIn, keysLeftOut };
}

/** True where opening the file might mix two people's work, which cannot be undone. */
export function mayBeAnothers(store: WorkStore, { name, work }: HandIn): boolean {
  const here = writersIn(store.all());
  if (here.size === 0) return false;
  const known = learnerName(store);
  if (known !== undefined) return !isSameName(known, name);
  return ![...writersIn(work)].some((writer) => here.has(writer));
}

/** The ids of the records, by what opening a file did to them. */
export interface Arrival {
  /** The file had something new. */
  updated: string[];
  /** This browser had gone on from the file's code, and keeps its own. */
  newerHere: string[];
  /** Each side had code that the other never saw, so both are kept. */
  both: string[];
}

/** Merges a file into the store. It only stores text: nothing runs. */
export function unpackWork(store: WorkStore, handIn: HandIn): Arrival {
  const arrival: Arrival = { updated: [], newerHere: [], both: [] };
  for (const theirs of handIn.work) {
    const ours = store.get(theirs.id);
    store.add(theirs.id, theirs);
    const change = changeOf(ours, theirs, store.get(theirs.id));
    if (change) arrival[change].push(theirs.id);
  }
  for (const { id, text } of handIn.unreadable) store.keepUnreadable(id, text);
  for (const { name, value } of [{ name: NAME_NOTE, value: handIn.name }, ...handIn.notes]) {
    if (store.note(name) === undefined) store.setNote(name, value);
  }
  return arrival;
}

function changeOf(ours: Work, theirs: Work, merged: Work): keyof Arrival | undefined {
  const codeOf = ({ versions }: Work) =>
    new Set(versions.filter((version) => !isUntouched(version)).map(({ code }) => code));
  const [here, there, kept] = [codeOf(ours), codeOf(theirs), [...codeOf(merged)]];
  const gained = kept.some((code) => !here.has(code));
  if (gained && kept.some((code) => !there.has(code))) return "both";
  if (!gained && currentCode(merged) !== currentCode(theirs)) return "newerHere";
  return JSON.stringify(ours) === JSON.stringify(merged) ? undefined : "updated";
}

/** Safe on every file system, and short enough for any. */
export function fileNameOf({ name, course, savedAt }: HandIn): string {
  const safe = (text: string) =>
    [...text.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "")].slice(0, 26).join("");
  const day = new Date(savedAt).toLocaleDateString("sv");
  return `${[safe(name), safe(course.id), day].filter(Boolean).join("_")}.json`;
}
