import type { Lesson } from "./course";

/**
 * The asset `hidden/<slug>.json`: the files of a lesson's sandboxes that have no tab. They are most
 * of its bytes and nobody reads them, so they follow the lesson, where each stands as an empty file.
 */
export interface HiddenFiles {
  /** Sandboxes share many files, and each text is here once. */
  texts: string[];
  /** For each widget, its files' names and their places in `texts`. */
  widgets: [name: string, text: number][][];
}

export function hideFiles(whole: Lesson): { lesson: Lesson; hidden: HiddenFiles } {
  const texts: string[] = [];
  const placeOf = (text: string) =>
    texts.includes(text) ? texts.indexOf(text) : texts.push(text) - 1;
  const widgets = whole.widgets.map((widget): HiddenFiles["widgets"][number] =>
    widget.kind === "quiz"
      ? []
      : Object.entries(widget.program.files)
          .filter(([file]) => !widget.tabs.some(({ name }) => name === file))
          .map(([file, text]) => [file, placeOf(text)]),
  );
  return { lesson: withHiddenFiles(whole, { texts: [], widgets }), hidden: { texts, widgets } };
}

export function withHiddenFiles(lesson: Lesson, hidden: HiddenFiles): Lesson {
  const widgets = lesson.widgets.map((widget, position) => {
    if (widget.kind === "quiz") return widget;
    const filled = hidden.widgets[position]!.map(([file, at]) => [file, hidden.texts[at] ?? ""]);
    const files = { ...widget.program.files, ...Object.fromEntries(filled) };
    return { ...widget, program: { ...widget.program, files } };
  });
  return { ...lesson, widgets };
}
