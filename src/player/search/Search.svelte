<script lang="ts" module>
  import type { Course } from "../../course/course";
  import { loadAsset } from "../assets";
  import { indexCourse } from "./search-index";

  const indexes = new WeakMap<Course, ReturnType<typeof indexCourse>>();

  async function indexOf(course: Course) {
    const index =
      indexes.get(course) ??
      indexCourse(course.lessons, JSON.parse(await loadAsset("search.json")));
    indexes.set(course, index);
    return index;
  }
</script>

<script lang="ts">
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import Modal from "../shell/Modal.svelte";
  import { hrefOf } from "../shell/router.svelte";

  const { onclose }: { onclose(): void } = $props();

  const index = indexOf(getSchool().course);
  let query = $state("");
  let field = $state<HTMLInputElement>();
  let list = $state<HTMLElement>();

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const stops = [field, ...(list?.querySelectorAll("a") ?? [])];
    const at = stops.findIndex((stop) => stop === event.target);
    if (at < 0) return;
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<Modal title="Search" {onclose}>
  {#snippet head()}
    <Icon name="search" />
    <input
      bind:this={field}
      bind:value={query}
      role="searchbox"
      aria-label="Search the lessons"
      placeholder="Search the lessons"
      autocomplete="off"
      enterkeyhint="go"
    />
  {/snippet}
  {#await index then search}
    {const hits = $derived(search(query))}
    <p class={{ "visually-hidden": hits.length > 0 }} role="status">
      {#if hits.length > 0}
        {hits.length} found. Press the down arrow to go through them.
      {:else if query.trim()}
        Nothing found for “{query.trim()}”.
      {:else}
        Type a word or two from a lesson.
      {/if}
    </p>
    <ul bind:this={list} hidden={hits.length === 0}>
      {#each hits as { slug, id, lesson, heading, excerpt } (hrefOf(slug, id))}
        <li>
          <a href={hrefOf(slug, id)}>
            <strong>{lesson}{heading && ` › ${heading}`}</strong>
            {#each excerpt as piece, position (position)}
              {#if position % 2}<mark>{piece}</mark>{:else}{piece}{/if}
            {/each}
          </a>
        </li>
      {/each}
    </ul>
  {:catch error}
    <LoadFailure what="Search" {error} />
  {/await}
</Modal>

<style>
  input {
    flex: 1;
    min-width: 0;
    border-color: transparent;
    font-size: 1rem;
    outline: none;
  }

  p {
    margin: 0;
    padding: 1.5rem 1rem;
    color: var(--text-soft);
    font-size: var(--text-ui);
    text-align: center;
    overflow-wrap: anywhere;
  }

  ul {
    margin: 0;
    padding: 0.5rem;
    list-style: none;
  }

  a {
    display: block;
    padding: 0.5rem 0.625rem;
    border-radius: var(--radius-small);
    color: var(--text-soft);
    font-size: var(--text-ui);
    text-decoration: none;
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }

  /* Enter in the field opens the first. */
  a:is(:hover, :focus),
  ul:not(:hover, :focus-within) li:first-child a {
    background: var(--accent-soft);
  }

  strong {
    display: block;
    color: var(--text);
    font-weight: 600;
  }

  mark {
    background: none;
    color: var(--accent);
    font-weight: 600;
  }
</style>
