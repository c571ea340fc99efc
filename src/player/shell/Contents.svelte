<script lang="ts">
  import { describeProgress } from "../../progress/status";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";
  import { chaptersOf } from "./chapters";
  import LessonMark from "./LessonMark.svelte";
  import { PAGES } from "./pages";
  import { hrefOf, router } from "./router.svelte";

  /** `slim` shows only the marks and icons; screen readers still get every word. */
  const { slim = false }: { slim?: boolean } = $props();

  const school = getSchool();
  const page = $derived(router.route.page);
  const { done, total } = $derived(school.progress);
  let list: HTMLElement;

  // Not scrollIntoView, which would also move the point that Tab starts from.
  $effect(() => {
    const link = list.querySelector<HTMLElement>(`[href="${hrefOf(page)}"]`);
    const hidden = link && Math.abs(link.offsetTop - list.scrollTop - list.clientHeight / 2);
    if (hidden && hidden > list.clientHeight / 2 - link.offsetHeight)
      list.scrollTop = link.offsetTop - list.clientHeight / 2;
  });
</script>

<nav class={{ slim }} aria-label="Contents">
  <div class="lessons" bind:this={list}>
    {#if total > 0 && !slim}
      <label class="overall" lang="en">
        {done} of {total}
        {total === 1 ? "task" : "tasks"} done
        <progress value={done} max={total}></progress>
      </label>
    {/if}
    {#each chaptersOf(school.course.lessons) as { title, lessons }, index (index)}
      {#if title}<p class={["chapter", { "visually-hidden": slim }]}>{title}</p>{/if}
      <ol aria-label={title || undefined}>
        {#each lessons as { lesson, number } (lesson.slug)}
          {const progress = $derived(school.progressIn(lesson))}
          <li>
            <a
              href={hrefOf(lesson.slug)}
              aria-current={lesson.slug === page ? "page" : undefined}
              title={slim ? lesson.title : undefined}
            >
              <LessonMark {number} {progress} />
              <span class={{ "visually-hidden": slim }}>{lesson.title}</span>
              {#if progress.started}
                <span class="visually-hidden" lang="en">({describeProgress(progress)})</span>
              {/if}
            </a>
          </li>
        {/each}
      </ol>
    {/each}
  </div>
  <ul lang="en">
    {#each PAGES.filter(({ icon }) => icon) as { name, title, icon } (name)}
      <li>
        <a
          href={hrefOf(name)}
          aria-current={name === page ? "page" : undefined}
          title={slim ? title : undefined}
        >
          <span class="glyph"><Icon name={icon!} /></span>
          <span class={{ "visually-hidden": slim }}>{title}</span>
        </a>
      </li>
    {/each}
  </ul>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    height: 100%;
    font-size: var(--text-ui);
    line-height: 1.3;
  }

  .lessons {
    position: relative;
    flex: 1;
    min-height: 8rem;
    padding: 0.5rem;
    overflow: hidden auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
  }

  .slim .lessons {
    scrollbar-width: none;
  }

  .overall {
    display: grid;
    gap: 0.5rem;
    padding: 0.625rem 0.5rem 0.75rem;
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .chapter {
    margin: 0.875rem 0.5rem 0.25rem;
    font-size: var(--text-small);
    font-weight: 650;
  }

  ol,
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  .slim ol ~ ol {
    margin-top: 0.25rem;
    padding-top: 0.25rem;
    border-top: 1px solid var(--border);
  }

  ul {
    padding: 0.5rem;
    border-top: 1px solid var(--border);
  }

  a {
    display: flex;
    align-items: center;
    gap: 0.625rem;
    min-height: 2rem;
    padding: 0.25rem 0.5rem;
    border-radius: var(--radius-small);
    color: var(--text-soft);
    text-decoration: none;
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }

  a:hover {
    background: var(--bg-hover);
    color: var(--text);
  }

  a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 550;
  }

  @media (forced-colors: active) {
    a[aria-current] {
      outline: 1px solid;
    }
  }

  .glyph {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.5rem;
  }

  @media (pointer: coarse) {
    a {
      min-height: 2.5rem;
    }
  }
</style>
