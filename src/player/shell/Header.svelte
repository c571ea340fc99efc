<script lang="ts">
  import iconUrl from "../../../static/icon.svg?inline";
  import Icon from "../Icon.svelte";
  import { Lazy } from "../lazy.svelte";
  import LiveMark from "../live/LiveMark.svelte";
  import { getSchool } from "../school.svelte";
  import { COMMAND_KEY } from "../shortcuts";
  import { theme } from "../theme.svelte";
  import LoadFailure from "./LoadFailure.svelte";

  const { contentsOpen, toggleContents }: { contentsOpen: boolean; toggleContents(): void } =
    $props();

  const school = getSchool();
  const search = new Lazy(() => import("../search/Search.svelte"));
  let searching = $state(false);
  const themeLabel = $derived(`Switch to the ${theme.dark ? "light" : "dark"} theme`);

  function openSearch() {
    search.load();
    searching = true;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    openSearch();
  }
</script>

<svelte:window {onkeydown} />

<div class="bar" lang="en">
  <button class="skip primary" onclick={() => document.querySelector("main")?.focus()}>
    Skip to the text
  </button>
  <button
    class="quiet icon"
    aria-label="Contents"
    title="Contents"
    aria-expanded={contentsOpen}
    onclick={toggleContents}
  >
    <Icon name="sidebar" size={18} />
  </button>
  <a class="home" href="#/" lang={school.course.lang}>
    <img src={iconUrl} alt="" width="22" height="22" /><span>{school.course.title}</span>
  </a>
  <LiveMark />
  <button
    class="search"
    aria-label="Search"
    aria-keyshortcuts="Control+K Meta+K"
    onclick={openSearch}
    onpointerenter={() => search.load()}
  >
    <Icon name="search" /><span>Search</span><kbd aria-hidden="true">{COMMAND_KEY} K</kbd>
  </button>
  <button class="quiet icon" aria-label={themeLabel} title={themeLabel} onclick={theme.toggle}>
    <Icon name={theme.dark ? "sun" : "moon"} size={18} />
  </button>
</div>

{#if searching && search.module}
  <search.module.default onclose={() => (searching = false)} />
{:else if searching && search.error}
  <LoadFailure what="Search" error={search.error} />
{/if}

<style>
  .bar {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: var(--header-height);
    padding: 0 0.75rem;
    border-bottom: 1px solid var(--border);
    background: var(--bg);
  }

  button {
    flex: none;
  }

  .skip {
    position: absolute;
    translate: 0 -200%;
  }

  .skip:focus {
    translate: none;
  }

  .home {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-width: 0;
    min-height: 2rem;
    margin-inline: 0.25rem auto;
    color: inherit;
    font-size: 0.9375rem;
    font-weight: 600;
    text-decoration: none;
  }

  .home span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .search {
    color: var(--text-soft);
    font-weight: 400;
  }

  kbd {
    margin-left: 3rem;
    font: 0.75rem var(--font);
  }

  @media (max-width: 40rem) {
    .bar {
      gap: 0.125rem;
      padding: 0 0.5rem;
    }

    .search {
      border-color: transparent;
    }

    .search :is(span, kbd) {
      display: none;
    }
  }
</style>
