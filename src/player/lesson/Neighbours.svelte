<script lang="ts">
  import type { LessonEntry } from "../../course/course";
  import Icon from "../Icon.svelte";
  import { hrefOf } from "../shell/router.svelte";

  const { previous, next }: { previous?: LessonEntry; next?: LessonEntry } = $props();
</script>

<nav aria-label="Previous and next lesson">
  {#if previous}
    <a href={hrefOf(previous.slug)} rel="prev">
      <small lang="en"><Icon name="arrow-left" size={14} /> Previous</small>
      {previous.title}
    </a>
  {/if}
  <a class="next" href={hrefOf(next?.slug ?? "")} rel={next && "next"}>
    <small lang="en">{next ? "Next" : "The end"} <Icon name="arrow-right" size={14} /></small>
    {next?.title ?? "All lessons"}
  </a>
</nav>

<style>
  nav {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.75rem;
    margin-top: 3rem;
  }

  a {
    padding: 0.75rem 1rem;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    color: inherit;
    font-weight: 550;
    text-decoration: none;
    overflow-wrap: anywhere;
  }

  a:hover {
    border-color: var(--accent);
  }

  .next {
    grid-column: 2;
    text-align: end;
  }

  small {
    display: block;
    color: var(--text-soft);
    font-size: var(--text-small);
    font-weight: 400;
  }
</style>
