import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { startServer, writeCourse } from "./course";

/** An LMS made of scorm-again, which notes each error that the course causes. */
const LMS = `<!doctype html><title>LMS</title><script src="scorm12.js"></script><script>
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON({ cmi: JSON.parse(new URLSearchParams(location.search).get("cmi")) });
window.errors = [];
const setValue = API.LMSSetValue.bind(API);
API.LMSSetValue = (name, value) => {
  const result = setValue(name, value);
  if (result !== "true") errors.push(name + "=" + value);
  return result;
};
</script><iframe src="package/index.html" width="1300" height="720"></iframe>`;

/** Serves a SCORM zip inside that LMS. `?cmi=` in the address gives the learner's record, as JSON. */
export function serveInLms(zip: string) {
  const files = Object.entries(unzipSync(readFileSync(zip)));
  const library = createRequire(import.meta.url).resolve("scorm-again/scorm12");
  const root = writeCourse({
    ...Object.fromEntries(files.map(([name, content]) => [`package/${name}`, content])),
    "scorm12.js": readFileSync(library.replace(/(cjs\/)?scorm12\.c?js$/, "scorm12.js")),
    "index.html": LMS,
  });
  return startServer("serve", root);
}
