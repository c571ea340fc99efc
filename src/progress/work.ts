import * as z from "zod/mini";

/** Stored with every record. A release that changes the shape must still read all earlier ones. */
export const WORK_FORMAT = 1;

const count = z.int().check(z.minimum(0));
/** Milliseconds since 1970, with room above for `Date` to show it. */
export const moment = count.check(z.maximum(8e15));
const writer = z.string().check(z.regex(/^[0-9a-f]{12}$/));
/** A number for each writer. The numbers only grow, so two tallies merge by taking the greater. */
const tally = z.record(writer, count);

/** The learner's code, after one unbroken run of edits in one editor. */
const version = z.object({
  /** Names that run of edits; `edit` counts them. */
  writer,
  edit: count,
  code: z.string(),
  /** The starter that the code grew from, to notice when the author changes it. */
  starter: z.string(),
  at: moment,
});

/** All that a learner has done on one exercise, example or quiz. */
export const workSchema = z.object({
  format: z.literal(WORK_FORMAT),
  id: z.string(),
  /** Every version that nothing has replaced, newest first. */
  versions: z.array(version),
  /** Each writer's versions, up to this edit, were edited further or deleted. */
  replaced: tally,
  /** Those of the replaced that the learner deleted, which no open tab may bring back. */
  deleted: tally,
  /** Each writer's versions, up to this edit, were knowingly left behind: they are no conflict. */
  shelved: tally,
  /** Checks run, or quiz answers given. */
  attempts: tally,
  /** How many hints were revealed. */
  hints: count,
  solutionSeen: z.boolean(),
  /** The code that last passed every check, and the revision of those checks. */
  pass: z.optional(z.object({ code: z.string(), revision: z.string(), at: moment })),
  answer: z.optional(
    z.object({ chosen: z.array(count), right: z.boolean(), revision: z.string(), at: moment }),
  ),
});

export type Work = z.infer<typeof workSchema>;
export type Version = z.infer<typeof version>;
export type Tally = z.infer<typeof tally>;

export function emptyWork(id: string): Work {
  return {
    format: WORK_FORMAT,
    id,
    versions: [],
    replaced: {},
    deleted: {},
    shelved: {},
    attempts: {},
    hints: 0,
    solutionSeen: false,
  };
}

/** Undefined where the text is damaged, or was written by a later release. */
export function parseWork(text: string): Work | undefined {
  try {
    return workSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** `randomUUID` would do, but is missing over plain http. */
export function newWriter(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function covers(tally: Tally, { writer, edit }: Version): boolean {
  return (tally[writer] ?? 0) >= edit;
}

export function tallyOf(versions: Version[]): Tally {
  return Object.fromEntries(versions.map(({ writer, edit }) => [writer, edit]));
}

/** Such a version holds nothing of the learner's, so it never hides a newer starter. */
export function isUntouched({ code, starter }: Version): boolean {
  return code === starter;
}

/** The learner's current code; undefined where that is just the starter. */
export function currentCode({ versions: [newest] }: Work): string | undefined {
  return newest && !isUntouched(newest) ? newest.code : undefined;
}

export function attemptCount({ attempts }: Work): number {
  return Object.values(attempts).reduce((sum, count) => sum + count, 0);
}

/** Writers are random, so two sets of records that share one come from the same sitting. */
export function writersIn(records: Iterable<Work>): Set<string> {
  return new Set(
    [...records].flatMap(({ versions, replaced, attempts }) => [
      ...versions.map(({ writer }) => writer),
      ...Object.keys({ ...replaced, ...attempts }),
    ]),
  );
}

/** A time later than all in the record, even if another machine's clock ran ahead of this one. */
export function nextMoment({ versions, pass, answer }: Work): number {
  const latest = Math.max(versions[0]?.at ?? 0, pass?.at ?? 0, answer?.at ?? 0);
  return Math.max(Date.now(), latest + 1);
}
