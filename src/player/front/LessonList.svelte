<script lang="ts">
  import { describeProgress } from "../../progress/status";
  import { getSchool } from "../school.svelte";
  import { chaptersOf } from "../shell/chapters";
  import LessonMark from "../shell/LessonMark.svelte";
  import { hrefOf } from "../shell/router.svelte";

  const school = getSchool();
</script>

{#each chaptersOf(school.course.lessons) as { title, lessons }, index (index)}
  <h2>{title || (index === 0 ? "Lessons" : "More lessons")}</h2>
  <ol>
    {#each lessons as { lesson, number } (lesson.slug)}
      {const progress = $derived(school.progressIn(lesson))}
      <li>
        <a href={hrefOf(lesson.slug)}>
          <LessonMark {number} {progress} />
          <span class="words">
            <strong>{lesson.title}</strong>
            <span>{lesson.summary}</span>
          </span>
          {#if progress.started}<small lang="en">{describeProgress(progress)}</small>{/if}
        </a>
      </li>
    {/each}
  </ol>
{/each}

<style>
  h2 {
    margin: 2.25rem 0 0.375rem;
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--border);
    font-size: 1.125rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }

  ol {
    margin: 0 -0.625rem;
    padding: 0;
    list-style: none;
  }

  a {
    display: flex;
    gap: 0.875rem;
    padding: 0.625rem;
    border-radius: var(--radius);
    color: var(--text-soft);
    text-decoration: none;
  }

  a:hover {
    background: var(--bg-soft);
  }

  .words {
    display: grid;
    flex: 1;
    font-size: var(--text-ui);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--text);
    font-size: 1rem;
    font-weight: 550;
  }

  small {
    font-size: var(--text-small);
    line-height: 1.5rem;
    white-space: nowrap;
  }
</style>
