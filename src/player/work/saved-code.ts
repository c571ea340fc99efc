import type { Lesson, LessonEntry } from "../../course/course";
import { isUntouched, type Work } from "../../progress/work";
import { widgetNames } from "../lesson/widget-names";

/** Each distinct piece of code saved for one sandbox, the newest first. */
export interface SavedCode {
  id: string;
  versions: { code: string; at: number }[];
}

export function savedCode(records: Work[]): SavedCode[] {
  return records.flatMap(({ id, versions, pass }) => {
    const all = [...versions.filter((version) => !isUntouched(version)), ...(pass ? [pass] : [])];
    const distinct = all.filter((one) => one === all.find(({ code }) => code === one.code));
    return distinct.length > 0 ? [{ id, versions: distinct }] : [];
  });
}

export function asOneText(saved: SavedCode[]): string {
  return saved
    .flatMap(({ id, versions }) =>
      versions.map(({ code, at }) => `// ${id}, saved ${new Date(at).toISOString()}\n${code}`),
    )
    .join("\n\n");
}

/** Where each sandbox stands, by id, in the course's order. Only the lessons list their examples. */
export async function locateSandboxes(
  entries: LessonEntry[],
  loadLesson: (slug: string) => Promise<Lesson>,
): Promise<Map<string, { slug: string; name: string }>> {
  const lessons = await Promise.all(entries.map(({ slug }) => loadLesson(slug)));
  return new Map(
    lessons.flatMap(({ slug, widgets }) => {
      const names = widgetNames(widgets);
      return widgets.flatMap(({ kind, id }, index) =>
        kind === "quiz" ? [] : [[id, { slug, name: names[index]! }] as const],
      );
    }),
  );
}
