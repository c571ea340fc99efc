import { emptyWork, newWriter, type Work } from "../work";
import { writeHandIn, type HandIn } from "./format";

/** A record whose present code is `code`, from a sitting of its own. */
export function workWith(id: string, code: string, more: Partial<Work> = {}): Work {
  const version = { writer: newWriter(), edit: 1, code, starter: "// starter", at: 1000 };
  return { ...emptyWork(id), versions: [version], ...more };
}

let clock = Date.UTC(2027, 0, 4);

export function handInOf(name: string, work: Work[], courseId = "test"): HandIn {
  const course = { id: courseId, title: "A course" };
  return { course, name, savedAt: (clock += 1000), work, notes: [], unreadable: [] };
}

export function fileOf(name: string, work: Work[], courseId?: string) {
  return { name: `${name}.json`, content: writeHandIn(handInOf(name, work, courseId)) };
}
