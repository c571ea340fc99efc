import type { Course } from "../../course/course";
import { School } from "../school.svelte";
import { hrefOf, router } from "../shell/router.svelte";
import { connectToLms } from "./lms";
import { ScormReport } from "./scorm-report";

/** Opens a course inside an LMS, which then hears of the learner's progress. */
export function openInLms(course: Course): School {
  const lms = connectToLms();
  if (!lms) return new School(course);

  // Learners who share a computer must not get each other's work, or marks.
  const school = new School(course, String(lms.LMSGetValue("cmi.core.student_id") ?? ""));
  const report = new ScormReport(lms, course);
  const update = () => report.update((id) => school.workOn(id));
  const visit = () => report.visit(router.route.page);
  if (!location.hash && school.lesson(report.place)) location.replace(hrefOf(report.place));

  update();
  visit();
  school.store.subscribe(update);
  addEventListener("hashchange", visit);
  addEventListener("pagehide", () => report.finish(), { once: true });
  // A page that the Back button brings out of memory has ended its session.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return school;
}
