import type { Course } from "../../course/course";

/** Plain http on another machine: most likely a laptop whose address changes from day to day. */
const isClassroom = ({ delivery }: Course) => delivery === "folder" && !isSecureContext;

export function losesWorkEasily(course: Course): boolean {
  return course.delivery === "single-file" || isClassroom(course);
}

export function whyWorkIsLost(course: Course): string {
  if (course.delivery === "single-file") {
    return "Work is kept by the browser, not in the course's file, so the course can start empty on another computer, or once its file is renamed or moved.";
  }
  if (course.delivery === "scorm") {
    return "Your learning platform gets your score, but not your code. That stays in this browser, so another computer starts empty.";
  }
  const next = isClassroom(course)
    ? "If the class gets a new address, the course"
    : "At another address or on another computer, the course";
  return `Work is kept by the browser for the address ${location.host}. ${next} starts empty.`;
}
