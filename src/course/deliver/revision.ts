import { assemble } from "../compile/assemble";
import type { CompiledCourse } from "../compile/compiler";
import type { Widget } from "../compile/fences/widgets";
import { fingerprint } from "../compile/fingerprint";
import { fileSource } from "../compile/source";

/**
 * Names what decides a widget's verdict, so that a pass outlasts edits to prose, hints, starters,
 * setup and solutions, and is the same with solutions and without.
 */
export function revisionOf(widget: Widget, course: CompiledCourse): string {
  if (widget.kind === "quiz") {
    const options = widget.options.map(({ text, right }) => [text, right]);
    return fingerprint(JSON.stringify([widget.question, options]));
  }
  const { program } = assemble({ ...widget, setup: [] }, fileSource("", ""), course);
  return fingerprint(Object.values(program.files).join("\0"));
}
