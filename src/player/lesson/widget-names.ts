import type { Lesson } from "../../course/course";

const NOUNS = { example: "Example", exercise: "Exercise", quiz: "Question" };

/** "Example 1", "Exercise 1", "Example 2": each kind is counted by itself. */
export function widgetNames(widgets: Lesson["widgets"]): string[] {
  const counts = { example: 0, exercise: 0, quiz: 0 };
  return widgets.map(({ kind }) => `${NOUNS[kind]} ${++counts[kind]}`);
}
