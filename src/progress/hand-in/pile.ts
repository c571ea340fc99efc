import { unzipSync, type UnzipFileInfo } from "fflate";
import { MEGABYTE, readHandIn, Refusal, refuseOversized, type HandIn } from "./format";

/** Both as it is, and unpacked. */
export const LARGEST_ZIP = 1024 * MEGABYTE;
export const MOST_ZIPPED_FILES = 10_000;
/** No more than this, and one further file, is unpacked at a time. */
const BATCH_BYTES = 16 * MEGABYTE;
/** What file managers add to a folder or a zip. */
const CLUTTER = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|)$/;

export type HandedFile = { file: string; handIn: HandIn };
export type RefusedFile = { file: string; problem: string };
export type ReadFile = HandedFile | RefusedFile;

type Entry = UnzipFileInfo & { index: number };

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2]! < 9;
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** Reads a hand-in, or a zip of them, whatever it is called. Every file gets an answer of its own. */
export async function* readPile(file: File, courseId: string): AsyncGenerator<ReadFile> {
  if (CLUTTER.test(file.name)) return;
  try {
    const zipped = isZip(await bytesOf(file.slice(0, 3)));
    refuseOversized(file.size, zipped ? LARGEST_ZIP : undefined);
    const bytes = await bytesOf(file);
    if (!zipped) return yield { file: file.name, handIn: readHandIn(bytes, courseId) };
    for (const result of readZip(bytes, courseId)) {
      yield { ...result, file: `${file.name}/${result.file}` };
    }
  } catch (error) {
    yield refused(file.name, error, "could not be read. If it is a folder, open the files in it.");
  }
}

function refused(file: string, error: unknown, otherwise: string): RefusedFile {
  return { file, problem: error instanceof Refusal ? error.message : otherwise };
}

function* readZip(zip: Uint8Array, courseId: string): Generator<ReadFile> {
  let batch: Entry[] = [];
  let batchBytes = 0;
  let room = LARGEST_ZIP;
  for (const entry of listZip(zip)) {
    // Unpacking stops at the size that the zip declares, so a false one gains nothing.
    const size = Math.max(entry.size, entry.originalSize);
    try {
      refuseOversized(size);
      if (size > room) throw new Refusal("was not unpacked: the zip holds more than 1 GB.");
    } catch (error) {
      yield refused(entry.name, error, "");
      continue;
    }
    room -= size;
    batch.push(entry);
    if ((batchBytes += size) < BATCH_BYTES) continue;
    yield* readEntries(zip, batch, courseId);
    [batch, batchBytes] = [[], 0];
  }
  if (batch.length > 0) yield* readEntries(zip, batch, courseId);
}

function listZip(zip: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  const filter = (info: UnzipFileInfo) => {
    if (entries.push({ ...info, index: entries.length }) <= MOST_ZIPPED_FILES) return false;
    throw new Refusal(`holds more than ${MOST_ZIPPED_FILES.toLocaleString("en")} files.`);
  };
  try {
    unzipSync(zip, { filter });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("is a damaged zip. Download it again.");
  }
  if (entries.some(({ name }) => name === "[Content_Types].xml" || name === "mimetype")) {
    throw new Refusal("is an office document, not a hand-in file.");
  }
  const files = entries.filter(({ name }) => !CLUTTER.test(name));
  if (files.length === 0) throw new Refusal("is a zip with no files in it.");
  return files;
}

/** The library unpacks all or nothing, by name. Halving sets a bad entry or a namesake apart. */
function* readEntries(zip: Uint8Array, entries: Entry[], courseId: string): Generator<ReadFile> {
  const unpacked = unpack(zip, entries);
  if (entries.length > 1 && Object.keys(unpacked).length < entries.length) {
    const half = entries.length >> 1;
    yield* readEntries(zip, entries.slice(0, half), courseId);
    return yield* readEntries(zip, entries.slice(half), courseId);
  }
  for (const { name } of entries) {
    const bytes = unpacked[name];
    try {
      if (!bytes) throw new Refusal("could not be unpacked: it is damaged, or needs a password.");
      if (isZip(bytes)) throw new Refusal("is itself a zip or a document. Open it by itself.");
      yield { file: name, handIn: readHandIn(bytes, courseId) };
    } catch (error) {
      yield refused(name, error, "could not be read.");
    }
  }
}

function unpack(zip: Uint8Array, entries: Entry[]): Record<string, Uint8Array> {
  const wanted = new Set(entries.map(({ index }) => index));
  let index = 0;
  try {
    return unzipSync(zip, { filter: () => wanted.has(index++) });
  } catch {
    return Object.create(null) as Record<string, Uint8Array>;
  }
}
