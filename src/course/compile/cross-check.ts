import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { PLAYER_PAGES } from "../course";
import type { LessonFile } from "./outline";
import type { Page } from "./page";
import { formatPlace, nearest, suggest, type Place, type Problem } from "./problem";
import type { PageLink } from "./prose/links";

export function findSlugClashes(files: LessonFile[]): Problem[] {
  const owners = new Map<string, string>();
  return files.flatMap(({ path, slug }) => {
    const owner = PLAYER_PAGES.includes(slug) ? `the course's own ${slug} page` : owners.get(slug);
    owners.set(slug, owner ?? path);
    if (!owner) return [];
    const message = `This lesson's slug "${slug}" is repeated: #/${slug} is the address of ${owner}. Rename the file; its number does not count.`;
    return [{ file: path, line: 1, message }];
  });
}

export function findRepeatedIds(pages: Page[]): Problem[] {
  const owners = new Map<string, Place>();
  return pages
    .flatMap(({ widgets }) => widgets)
    .flatMap(({ id, place }) => {
      const owner = owners.get(id);
      owners.set(id, owner ?? place);
      if (!owner) return [];
      const message = `The id "${id}" is already used at ${formatPlace(owner)}. Work is saved under it, so choose another.`;
      return [{ ...place, message }];
    });
}

/** `pageOf` gives the page at a slug, and is asked only where a link names a heading. */
export function findBrokenLinks(
  links: PageLink[],
  files: LessonFile[],
  pageOf: (slug: string) => Page | undefined,
): Problem[] {
  const key = (path: string) => resolve(path).normalize();
  const paths = new Set(files.map(({ path }) => key(path)));
  const bySlug = new Map(files.map((file) => [file.slug, file.path]));

  function faultOf({ slug, anchor, path }: PageLink): string | undefined {
    if (path && !paths.has(key(path))) {
      if (existsSync(path)) return `The link leads to ${path}, which is not a lesson. Link to one.`;
      const likely = bySlug.get(nearest(slug, [...bySlug.keys()]) ?? "");
      const mend = likely ? `Did you mean ${likely}?` : "Paths start from the file they are in.";
      return `The link is broken: there is no lesson ${path}. ${mend}`;
    }
    if (PLAYER_PAGES.includes(slug)) return undefined;
    if (slug !== "" && !bySlug.has(slug)) {
      return `The link is broken: no lesson has the slug "${slug}". ${suggest(slug, [...bySlug.keys()])}`;
    }
    if (anchor === "") return undefined;
    const page = pageOf(slug);
    // A page with a slip may not have been read as far as its headings.
    if (page?.anchors.has(anchor) || page?.problems.some(({ minor }) => !minor)) return undefined;
    const anchors = [...(page?.anchors ?? [])];
    return `The link is broken: its page has no heading #${anchor}. ${suggest(anchor, anchors)}`;
  }

  return links.flatMap((link) => {
    const message = faultOf(link);
    return message ? [{ ...link.place, message, minor: true }] : [];
  });
}
