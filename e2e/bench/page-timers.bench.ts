import { build } from "rolldown";
import { serveCourse } from "../support/course";
import { button, openLesson, sandboxOn } from "../support/page";
import { compare } from "./measure";
import { editorReady, freshPage, launch, lessonOf, printed, timeClick } from "./page/browser";
import type { Row } from "./table";

const OUR_SLEEPS = 100_000;
const THEIR_SLEEPS = 250;

/** Each sleep begins only once the last has woken its caller, as in a back-off. */
const sleeps = (count: number) => `for (let i = 0; i < ${count}; i++) {
  await new Promise((wake) => setTimeout(wake, 1 + ((i * 7919) % 5000)));
}`;

export default async function* (): AsyncIterable<Row> {
  const { output } = await build({
    input: "@sinonjs/fake-timers",
    platform: "browser",
    external: ["util", "timers", "timers/promises"],
    logLevel: "silent",
    write: false,
    output: { format: "iife", name: "FakeTimers" },
  });
  const site = await serveCourse(lessonOf(`${sleeps(OUR_SLEEPS)}\nconsole.log("rested");`));
  const browser = await launch();
  const [page, peer] = [await freshPage(browser), await freshPage(browser)];
  await openLesson(page, site.url, "one");
  await peer.addScriptTag({ content: output[0].code });
  await editorReady(sandboxOn(page));

  const rates = await compare(3, {
    async ours() {
      const ms = await timeClick(button(sandboxOn(page), "Run"), printed("rested"));
      return (1000 * OUR_SLEEPS) / ms;
    },
    async baseline() {
      const ms = await peer.evaluate<number>(`(async () => {
        const clock = FakeTimers.createClock();
        const { setTimeout } = clock;
        const start = performance.now();
        await Promise.all([(async () => { ${sleeps(THEIR_SLEEPS)} })(), clock.runAllAsync()]);
        return performance.now() - start;
      })()`);
      return (1000 * THEIR_SLEEPS) / ms;
    },
  });
  const what = "Virtual timers in the browser";
  yield { what, against: "@sinonjs/fake-timers", unit: "/s", ...rates, target: { better: 500 } };
  await Promise.all([browser.close(), site.close()]);
}
