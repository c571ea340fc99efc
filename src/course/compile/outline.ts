import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { naturalOrder } from "./problem";

const MARKDOWN = /\.md$/i;
const README = /^readme\.md$/i;
const NUMBER_PREFIX = /^\d+(\.\d+)*[-_.\s]+(?=[^-_.\s])/;

export interface LessonFile {
  path: string;
  slug: string;
  /** The folders between the course and the file, outermost first. */
  chapters: string[];
}

export const isMarkdown = (path: string) => MARKDOWN.test(path);
export const isReadme = (path: string) => README.test(basename(path));

export function slugOf(path: string): string {
  return basename(path).normalize().replace(MARKDOWN, "").replace(NUMBER_PREFIX, "").trim();
}

/** A title for a lesson, chapter or course that gives none. */
export function titleFromName(path: string): string {
  return slugOf(path)
    .replace(/[-_]+/g, " ")
    .replace(/^./u, (first) => first.toUpperCase());
}

export function readmeOf(folder: string): string | undefined {
  const name = readdirSync(folder).find(isReadme);
  return name && join(folder, name);
}

/** The lessons under a folder, in the order they are taught. */
export function listLessons(folder: string): LessonFile[] {
  const visited = new Set<string>();

  function list(parent: string, chapters: string[]): LessonFile[] {
    // A symbolic link can lead back to a folder above it.
    const real = realpathSync(parent);
    if (visited.has(real)) return [];
    visited.add(real);

    return readdirSync(parent)
      .filter((name) => !/^[_.]|^~\$|^node_modules$/.test(name) && !isReadme(name))
      .sort((a, b) => naturalOrder(a.replace(MARKDOWN, ""), b.replace(MARKDOWN, "")))
      .flatMap((name) => {
        const path = join(parent, name);
        if (existsSync(path) && statSync(path).isDirectory()) {
          return list(path, [...chapters, path]);
        }
        return isMarkdown(name) ? [{ path, slug: slugOf(name), chapters }] : [];
      });
  }

  return list(folder, []);
}
