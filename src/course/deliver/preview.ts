import { basename, resolve } from "node:path";
import type { CompiledCourse, CompiledLesson, CompileOptions, Compiler } from "../compile/compiler";
import { fingerprint } from "../compile/fingerprint";
import { VERSION, type DevState } from "../course";
import { courseAssets, type Assets } from "./course-assets";
import { embedAsset, fillPage, playerAssets, playerShell } from "./player";

/** A course as `dev` shows it: made in memory, a file at a time, and whatever its problems. */
export class Preview {
  state: DevState = { version: "", problems: [] };
  /** The files that the course was made from. */
  inputs: string[] = [];
  readonly #shell = playerShell("split");
  readonly #playerAssets = playerAssets();
  readonly #playerVersion = fingerprint(String(Date.now()));
  readonly #lastGood = new Map<string, CompiledLesson>();
  #assets: Assets = new Map();
  #settings: CompiledCourse["settings"] = { title: "", lang: "en" };

  constructor(private readonly compiler: Compiler) {}

  /** Says whether anything has changed. */
  refresh(options?: CompileOptions): boolean {
    const before = JSON.stringify(this.state);
    try {
      this.#take(this.compiler.compile(options));
    } catch (error) {
      // Folders come and go under a running server, as when a branch is switched.
      const problem = { file: this.compiler.folder, line: 1, message: (error as Error).message };
      this.state = { ...this.state, problems: [problem] };
    }
    return JSON.stringify(this.state) !== before;
  }

  file(path: string): { version: string; read(): Buffer } | undefined {
    const name = path.replace(/^assets\//, "");
    const own = path === "index.html" ? () => this.#page() : this.#assets.get(name);
    const shell = this.#shell.get(path);
    const read = own ?? this.#playerAssets.get(name) ?? (shell && (() => shell));
    const version = this.#playerVersion + (own ? this.state.version : "");
    return read && { version, read: () => Buffer.from(read()) };
  }

  #page(): string {
    return fillPage(this.#shell, this.#settings, embedAsset(VERSION, this.state.version));
  }

  #take(course: CompiledCourse): void {
    const { settings, problems, readers, folder } = course;
    const version = fingerprint(readers.map(({ stamp }) => stamp).join());
    this.state = { version, problems };
    this.inputs = readers.flatMap(({ paths }) => paths);
    this.#settings = settings;

    // A lesson with a slip stays as it last was, so that the author keeps their place in it.
    const lessons = course.lessons.map((lesson) => {
      if (lesson.problems.every(({ minor }) => minor)) this.#lastGood.set(lesson.path, lesson);
      return this.#lastGood.get(lesson.path) ?? lesson;
    });
    const bySlug = new Map(lessons.map((lesson) => [lesson.slug, lesson]));
    const id = settings.id ?? `draft:${basename(resolve(folder))}`;
    this.#assets = courseAssets(
      { ...course, lessons: [...bySlug.values()] },
      { id, delivery: "dev", solutions: true },
    );
  }
}
