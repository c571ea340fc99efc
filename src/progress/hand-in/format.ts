import * as z from "zod/mini";
import { moment, workSchema, type Work } from "../work";

/** A release that changes the shape must still read all earlier ones: see `fixtures/`. */
export const HAND_IN_FORMAT = 1;
const KIND = "harness-school hand-in";

export const MEGABYTE = 2 ** 20;
/** Several times what a browser's storage can hold. */
export const LARGEST_HAND_IN = 32 * MEGABYTE;
export const LONGEST_NAME = 200;

/** All of one learner's work on one course. Everything in it is the learner's word. */
export interface HandIn {
  course: { id: string; title: string };
  name: string;
  savedAt: number;
  work: Work[];
  notes: { name: string; value: string }[];
  /** Saves that could not be read, kept as text. */
  unreadable: { id: string; text: string }[];
}

/** Its message follows the file's name. */
export class Refusal extends Error {}

const envelope = z.object({ kind: z.literal(KIND), format: z.optional(z.unknown()) });
const contents = z.object({
  format: z.literal(HAND_IN_FORMAT),
  course: z.object({ id: z.string(), title: z.string() }),
  name: z.pipe(
    z.pipe(z.string(), z.transform(tidyName)),
    z.string().check(z.minLength(1), z.maxLength(LONGEST_NAME)),
  ),
  savedAt: moment,
  work: z.array(z.looseObject({ id: z.string() })),
  notes: z.array(z.object({ name: z.string(), value: z.string() })),
  unreadable: z.array(z.object({ id: z.string(), text: z.string() })),
});

/** One spelling of a name, without the controls that would hide or reorder text around it. */
export function tidyName(name: string): string {
  return name
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();
}

export function writeHandIn(handIn: HandIn): string {
  return `${JSON.stringify({ kind: KIND, format: HAND_IN_FORMAT, ...handIn }, null, 1)}\n`;
}

export function refuseOversized(bytes: number, limit = LARGEST_HAND_IN): void {
  if (bytes <= limit) return;
  const size = Math.ceil(bytes / MEGABYTE);
  throw new Refusal(`is too large: ${size} MB, where the limit is ${limit / MEGABYTE} MB.`);
}

/** Throws a `Refusal`, and nothing else, unless the bytes are a hand-in for this course. */
export function readHandIn(bytes: Uint8Array, courseId: string): HandIn {
  refuseOversized(bytes.length);
  const json = parse(bytes);
  const { data: label } = envelope.safeParse(json);
  if (!label) throw notAHandIn();
  if (typeof label.format === "number" && label.format > HAND_IN_FORMAT) {
    throw new Refusal("comes from a newer release. Open it in a newer build of the course.");
  }
  const { data, error } = contents.safeParse(json);
  if (!data) throw damaged(`"${error.issues[0]?.path.join(".")}" is missing or wrong`);
  if (data.course.id !== courseId) {
    const [title, id] = [data.course.title, data.course.id].map((text) => text.slice(0, 80));
    throw new Refusal(`is for another course: “${title}” (id ${id}).`);
  }
  if (new Set(data.work.map(({ id }) => id)).size < data.work.length) {
    throw damaged("it holds an exercise twice");
  }

  // One bad record does not cost the learner the others.
  const work: Work[] = [];
  for (const record of data.work) {
    const { data: sound } = workSchema.safeParse(record);
    if (sound) work.push(sound);
    else data.unreadable.push({ id: record.id, text: asText(record) });
  }
  const { course, name, savedAt, notes, unreadable } = data;
  return { course, name, savedAt, work, notes, unreadable };
}

function parse(bytes: Uint8Array): unknown {
  if (bytes.length === 0) throw new Refusal("is empty. Save it again from the course.");
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8();
  }
  try {
    return JSON.parse(text);
  } catch {
    if (text.includes("\0")) throw notUtf8();
    throw text.includes(KIND) ? damaged("it was cut short or edited") : notAHandIn();
  }
}

function asText(record: object): string {
  try {
    return JSON.stringify(record);
  } catch {
    throw damaged("it is nested too deeply");
  }
}

const notAHandIn = () => new Refusal("is not a hand-in file. Those are saved from “Your work”.");
const notUtf8 = () =>
  new Refusal(
    "is not UTF-8 text. If it is a hand-in that an editor such as Notepad saved as UTF-16 or ANSI, use the original, or save it as UTF-8.",
  );
const damaged = (how: string) => new Refusal(`is damaged: ${how}. Save it again from the course.`);
