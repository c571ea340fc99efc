import { splitsCharacter } from "../../../sim/catalog/tokens";

/** The most characters in one drawn row. A browser lays a huge line out all at once, and slowly. */
export const ROW_LENGTH = 1000;

/** Where to end a row that starts at `from` and has `room` left: at a space if one is near. */
export function rowEnd(text: string, from: number, room: number): number {
  const end = from + room;
  if (end >= text.length) return text.length;
  const near = Math.max(from, end - 40);
  const space = text.slice(near, end).lastIndexOf(" ");
  if (space >= 0) return near + space + 1;
  return splitsCharacter(text, end) ? end + 1 : end;
}
