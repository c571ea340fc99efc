import type { HandedFile } from "../hand-in/pile";
import { nameKey } from "../hand-in/transfer";
import { mergeWork } from "../merge";
import { writersIn, type Work } from "../work";

/** One row of the gradebook. */
export interface Learner {
  name: string;
  /** Newest first. */
  files: HandedFile[];
  work: Map<string, Work>;
  /** Another row under this name, with nothing to show that it is the same person. */
  namesake?: Learner;
  /** Another row whose work comes from the same sitting: a respelt name, a shared browser or a copy. */
  sharesHistoryWith?: Learner;
}

/** The instructor's own word on some files: those with the same token are one learner's. */
export type Rulings = Map<HandedFile, object>;

/**
 * Files are one learner's if they have the same name and share history, which a second save or a
 * copy does and a namesake's file does not. Every doubtful case is left as two rows, and marked.
 */
export function rosterOf(files: HandedFile[], rulings: Rulings = new Map()): Learner[] {
  const learners = groupFiles(files, rulings).map(learnerOf);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  learners.sort((a, b) => compare(a.name, b.name));
  link(learners, "namesake", ({ name }) => [nameKey(name)]);
  link(learners, "sharesHistoryWith", ({ work }) => writersIn(work.values()));
  return learners;
}

function groupFiles(files: HandedFile[], rulings: Rulings): HandedFile[][] {
  const groupOf = new Map(files.map((file) => [file, [file]]));
  const firstWith = new Map<unknown, HandedFile>();
  for (const file of files) {
    const { name, savedAt, work } = file.handIn;
    const ruling = rulings.get(file);
    const evidence = [savedAt, ...writersIn(work)].map((mark) => `${mark} ${nameKey(name)}`);
    for (const mark of ruling ? [ruling] : evidence) {
      if (!firstWith.has(mark)) firstWith.set(mark, file);
      const [earlier, own] = [groupOf.get(firstWith.get(mark)!)!, groupOf.get(file)!];
      if (earlier === own) continue;
      for (const member of own) groupOf.set(member, earlier);
      earlier.push(...own);
    }
  }
  return [...new Set(groupOf.values())];
}

function learnerOf(group: HandedFile[]): Learner {
  const files = group.toSorted((a, b) => b.handIn.savedAt - a.handIn.savedAt);
  const work = new Map<string, Work>();
  for (const record of files.toReversed().flatMap(({ handIn }) => handIn.work)) {
    work.set(record.id, mergeWork(work.get(record.id) ?? record, record));
  }
  return { name: files[0]!.handIn.name, files, work };
}

function link(
  learners: Learner[],
  relation: "namesake" | "sharesHistoryWith",
  marksOf: (learner: Learner) => Iterable<string>,
): void {
  const firstWith = new Map<string, Learner>();
  for (const learner of learners) {
    for (const mark of marksOf(learner)) {
      const first = firstWith.get(mark);
      if (!first) firstWith.set(mark, learner);
      else [first[relation], learner[relation]] = [first[relation] ?? learner, first];
    }
  }
}

/** What the instructor should know about a row before trusting it. */
export function remarksOn({ files, namesake, sharesHistoryWith }: Learner): string[] {
  const unreadable = new Set(files.flatMap(({ handIn }) => handIn.unreadable.map(({ id }) => id)));
  return [
    files.length > 1 && `${files.length} files were merged.`,
    namesake && "Another row has the same name.",
    sharesHistoryWith &&
      `Some of the work began in the same sitting as ${sharesHistoryWith.name}'s.`,
    unreadable.size > 0 && `A save could not be read: ${[...unreadable].slice(0, 5).join(", ")}.`,
  ].filter((remark) => typeof remark === "string");
}
