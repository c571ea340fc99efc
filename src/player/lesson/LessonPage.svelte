<script lang="ts">
  import { getAllContexts, mount, onMount, unmount } from "svelte";
  import { ANCHOR_PREFIX, type Lesson, type LessonEntry } from "../../course/course";
  import { markPlace } from "../../progress/place";
  import Html from "../Html.svelte";
  import { completeLesson, getSchool } from "../school.svelte";
  import Column from "../shell/Column.svelte";
  import Neighbours from "./Neighbours.svelte";
  import { widgetNames } from "./widget-names";
  import Widget from "./Widget.svelte";

  const { entry, lesson }: { entry: LessonEntry; lesson: Lesson } = $props();

  const school = getSchool();
  const context = getAllContexts();
  const index = $derived(school.course.lessons.indexOf(entry));
  const kicker = $derived([entry.chapter, `Lesson ${index + 1}`].filter(Boolean).join(" · "));
  const firstSandbox = $derived(lesson.widgets.find(({ kind }) => kind !== "quiz"));
  let text: HTMLElement;

  let whole = $state.raw<Lesson>();
  let completing: Promise<unknown> | undefined;

  /** A download that failed is tried again at the next call. */
  function complete(): Promise<unknown> {
    return (completing ??= completeLesson(lesson).then(
      (loaded) => (whole = loaded),
      (error: unknown) => {
        completing = undefined;
        throw error;
      },
    ));
  }

  onMount(() => {
    const names = widgetNames(lesson.widgets);
    const widgets = lesson.widgets.flatMap((spec, position) => {
      const target = text.querySelector(`[data-widget="${position}"]`);
      const revision = entry.revisions[spec.id];
      const props = {
        get spec() {
          return whole?.widgets[position] ?? spec;
        },
        name: names[position]!,
        revision,
        first: spec === firstSandbox,
        complete,
      };
      return target ? [mount(Widget, { target, props, context })] : [];
    });
    return () => widgets.forEach((widget) => void unmount(widget));
  });

  let restTimer: ReturnType<typeof setTimeout>;

  function savePlace() {
    const headings = [...text.querySelectorAll(`:is(h2, h3)[id^="${ANCHOR_PREFIX}"]`)];
    const passed = headings.findLast((one) => one.getBoundingClientRect().top < innerHeight / 3);
    const heading = scrollY > 0 && passed ? passed.id.slice(ANCHOR_PREFIX.length) : "";
    markPlace(school.store, { lesson: entry, heading });
  }

  function onscroll() {
    clearTimeout(restTimer);
    restTimer = setTimeout(savePlace, 200);
  }

  onMount(() => {
    markPlace(school.store, { lesson: entry, heading: "" });
    return () => clearTimeout(restTimer);
  });
</script>

<svelte:window {onscroll} />

<Column title={entry.title} {kicker} inspector={firstSandbox !== undefined}>
  <div bind:this={text}><Html html={lesson.html} /></div>
  <Neighbours previous={school.course.lessons[index - 1]} next={school.course.lessons[index + 1]} />
</Column>
