import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Slip, type Place } from "./problem";

const MEGABYTE = 2 ** 20;
const TEXT_LIMIT = 2 * MEGABYTE;
const MEDIA_LIMIT = 20 * MEGABYTE;

/** Text that knows where the author wrote each of its lines. */
export interface Source {
  text: string;
  /** Where it is declared: a fence's opening line, or the top of a file. */
  place: Place;
  locate(line: number): Place;
}

export function fileSource(file: string, text: string): Source {
  return { text, place: { file, line: 1 }, locate: (line) => ({ file, line }) };
}

/** The part of `outer` that begins on the line after `opening`. */
export function innerSource(outer: Source, opening: number, text: string): Source {
  return { text, place: outer.locate(opening), locate: (line) => outer.locate(opening + line) };
}

/** Follows a path as an author writes it, on any system, from the file where it is written. */
export function pathFrom(file: string, written: string): string {
  const portable = written.replaceAll("\\", "/");
  const path = isAbsolute(portable) ? portable : join(dirname(file), portable);
  // macOS stores an accented letter in a name as two characters, and editors type it as one.
  return [path, path.normalize("NFD"), path.normalize("NFC")].find(existsSync) ?? path;
}

function stampOf(path: string): string {
  if (!existsSync(path)) return "absent";
  const { ino, size, mtimeMs, ctimeMs } = statSync(path);
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** Reads the author's files and remembers which, to tell when what was made of them is stale. */
export class Reader {
  readonly #stamps = new Map<string, string>();

  get paths(): string[] {
    return [...this.#stamps.keys()];
  }

  /** Differs between two readings if any file did. */
  get stamp(): string {
    return [...this.#stamps].join();
  }

  get stale(): boolean {
    return [...this.#stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  dependOn(path: string): void {
    this.#stamps.set(path, stampOf(path));
  }

  /** `place` is where the file is asked for. */
  bytes(path: string, place: Place, limit = MEDIA_LIMIT): Buffer {
    this.dependOn(path);
    if (!existsSync(path)) {
      throw new Slip(place, `There is no file ${path}. Paths start from the file they are in.`);
    }
    const stats = statSync(path);
    if (!stats.isFile()) throw new Slip(place, `${path} is not a file. Name a file.`);
    if (stats.size > limit) {
      throw new Slip(
        place,
        `${path} is over the limit of ${limit / MEGABYTE} MB. Make it smaller.`,
      );
    }
    try {
      return readFileSync(path);
    } catch (error) {
      throw new Slip(place, `${path} cannot be read: ${(error as Error).message}`);
    }
  }

  text(path: string, place: Place = { file: path, line: 1 }): Source {
    const bytes = this.bytes(path, place, TEXT_LIMIT);
    const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
    if (!isUtf8(bytes) || text.includes("\0")) {
      const line = text.slice(0, text.search(/[\0\ufffd]/)).split("\n").length;
      throw new Slip({ file: path, line }, "This file is not UTF-8 text. Save it again as UTF-8.");
    }
    return fileSource(path, text);
  }
}
