import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { findBrokenLinks, findRepeatedIds, findSlugClashes } from "./cross-check";
import type { CompiledSandbox } from "./fences/widgets";
import { Library } from "./library";
import { listLessons, readmeOf, titleFromName, type LessonFile } from "./outline";
import { compilePage, type Page } from "./page";
import { tidyProblems, type Problem } from "./problem";
import { escapeHtml, type Highlight } from "./prose/highlight";
import { readSettings, type Settings } from "./settings";
import { Reader } from "./source";

export interface CompiledLesson extends Page, LessonFile {
  title: string;
  chapter: string;
}

export interface CompiledCourse {
  folder: string;
  settings: Settings & { title: string };
  /** From the course's README. */
  front?: Page;
  lessons: CompiledLesson[];
  library: Library;
  problems: Problem[];
  /** Between them, these read every file that the course is made from. */
  readers: Reader[];
}

export function sandboxesOf({ lessons }: CompiledCourse): CompiledSandbox[] {
  return lessons.flatMap(({ widgets }) => widgets.filter((widget) => widget.kind !== "quiz"));
}

export interface CompileOptions {
  /** Leaves out the other lessons, and their problems. */
  select?(file: LessonFile): boolean;
  onProgress?(done: number, total: number): void;
}

/** Compiles a course. Asked again, it compiles only the pages whose files have changed. */
export class Compiler {
  #pages = new Map<string, Page>();

  /** Without `highlight`, code is left plain, which is much quicker. */
  constructor(
    readonly folder: string,
    readonly highlight: Highlight = escapeHtml,
  ) {
    if (!existsSync(folder) || !statSync(folder).isDirectory()) {
      throw new Error(
        `There is no folder ${folder}. Name the course's folder, or start one with "harness-school new ${folder}".`,
      );
    }
  }

  compile({ select, onProgress }: CompileOptions = {}): CompiledCourse {
    const { folder } = this;
    const problems: Problem[] = [];
    const reader = new Reader();
    const settings = readSettings(folder, reader, problems);
    const library = new Library(folder, reader, problems);
    const files = listLessons(folder);
    if (files.length === 0) {
      const message = "This folder has no lessons. Add a markdown file such as 01-first.md.";
      problems.push({ file: folder, line: 1, message });
    }

    const earlier = this.#pages;
    const pages = (this.#pages = new Map<string, Page>());
    const pageAt = (path: string, slug = "") => {
      const kept = earlier.get(path);
      const page =
        pages.get(path) ??
        (kept && !kept.reader.stale ? kept : compilePage(folder, path, slug, this.highlight));
      pages.set(path, page);
      return page;
    };
    const readmes = new Map<string, string | undefined>();
    const readmeIn = (parent: string) => {
      if (!readmes.has(parent)) readmes.set(parent, readmeOf(parent));
      const path = readmes.get(parent);
      return path ? pageAt(path) : undefined;
    };

    const selected = select ? files.filter(select) : files;
    const lessons = selected.map((file, index) => {
      onProgress?.(index, selected.length);
      const page = pageAt(file.path, file.slug);
      const chapters = file.chapters.map((path) => readmeIn(path)?.title ?? titleFromName(path));
      const title = page.title ?? titleFromName(file.path);
      return { ...page, ...file, title, chapter: chapters.join(" / ") };
    });
    const front = readmeIn(folder);

    const shown = front && !select ? [front, ...lessons] : lessons;
    const paths = new Map(files.map(({ slug, path }) => [slug, path]));
    const pageOf = (slug: string) => (slug === "" ? front : pageAt(paths.get(slug)!, slug));
    const selectedPaths = new Set(selected.map(({ path }) => path));
    const links = shown.flatMap((page) => page.links);
    const title = settings.title ?? front?.title ?? titleFromName(resolve(folder));
    return {
      folder,
      settings: { ...settings, title },
      front,
      lessons,
      library,
      problems: tidyProblems([
        ...problems,
        ...shown.flatMap((page) => page.problems),
        ...findSlugClashes(files).filter(({ file }) => selectedPaths.has(file)),
        ...findRepeatedIds(lessons),
        ...findBrokenLinks(links, files, pageOf),
      ]),
      readers: [reader, ...[...pages.values()].map((page) => page.reader)],
    };
  }
}
