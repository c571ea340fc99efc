import { mount } from "svelte";
import iconUrl from "../../static/icon.svg?inline";
import "./theme.css";
import "./theme.svelte";
import { loadCourse, School } from "./school.svelte";
import App from "./shell/App.svelte";
import LoadFailure from "./shell/LoadFailure.svelte";

// Inlined, so that a course in one file has its icon too.
document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: iconUrl }));

async function openSchool(): Promise<School> {
  const course = await loadCourse();
  if (course.delivery !== "scorm") return new School(course);
  return (await import("./delivery/scorm")).openInLms(course);
}

const target = document.body;
openSchool().then(
  (school) => mount(App, { target, props: { school } }),
  (error: unknown) => mount(LoadFailure, { target, props: { what: "The course", error } }),
);
