<script lang="ts">
  import { tick, type Component } from "svelte";
  import type { Course, Lesson, LessonEntry } from "../../course/course";
  import FrontPage from "../front/FrontPage.svelte";
  import LessonPage from "../lesson/LessonPage.svelte";
  import { warmSandbox } from "../sandbox/page-sandbox";
  import { getSchool, loadLesson } from "../school.svelte";
  import Column from "./Column.svelte";
  import LoadFailure from "./LoadFailure.svelte";
  import { PAGES } from "./pages";
  import { router } from "./router.svelte";

  type Page = Component<{ rest: string }>;
  type View = { title?: string } & (
    | { kind: "front" | "missing" }
    | { kind: "lesson"; entry: LessonEntry; lesson: Lesson }
    | { kind: "page"; Page: Page }
    | { kind: "failed"; error: unknown }
  );

  const school = getSchool();
  const page = $derived(router.route.page);
  let main: HTMLElement;
  /** The last page stays until the next has loaded, so that nothing flashes in between. */
  let view = $state.raw<View & { page: string }>();
  const arrived = $derived(view?.page === page);

  let rest = $state("");

  // A page that is about to go must not see the next one's address.
  $effect.pre(() => {
    if (arrived) rest = router.route.rest;
  });

  async function load(page: string, { lessons }: Course): Promise<View> {
    if (page === "") return { kind: "front" };
    const own = PAGES.find(({ name }) => name === page);
    if (own) return { kind: "page", title: own.title, Page: (await own.load()).default as Page };
    const entry = lessons.find(({ slug }) => slug === page);
    if (!entry) return { kind: "missing", title: "No such lesson" };
    const lesson = await loadLesson(page);
    // The sandbox starts in a process of its own while this one draws the lesson.
    if (lesson.widgets.some(({ kind }) => kind !== "quiz")) warmSandbox();
    return { kind: "lesson", title: entry.title, entry, lesson };
  }

  $effect(() => {
    let wanted = true;
    school.announce("");
    void load(page, school.course)
      .catch((error: unknown): View => ({ kind: "failed", error }))
      .then((loaded) => wanted && (view = { ...loaded, page }));
    return () => (wanted = false);
  });

  $effect(() => {
    if (router.route && arrived) void tick().then(() => router.arrive(main));
  });

  $effect(() => {
    document.title = [view?.title, school.course.title].filter(Boolean).join(" · ");
  });
</script>

<main bind:this={main} tabindex="-1" aria-busy={!arrived}>
  {#key view}
    {#if view?.kind === "front"}
      <FrontPage />
    {:else if view?.kind === "lesson"}
      <LessonPage entry={view.entry} lesson={view.lesson} />
    {:else if view?.kind === "page"}
      <view.Page {rest} />
    {:else if view?.kind === "failed"}
      <Column title="Not loaded"><LoadFailure what="This page" error={view.error} /></Column>
    {:else if view}
      <Column title="No such lesson">
        <p>
          This course has no lesson called “{view.page}”. It may have been renamed. Anything you
          wrote in it is kept: see <a href="#/work">your work</a>, or go to the
          <a href="#/">list of lessons</a>.
        </p>
      </Column>
    {/if}
  {/key}
</main>
