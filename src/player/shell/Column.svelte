<!-- @component A page's reading column. With `inspector`, wide screens keep room for one beside it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";

  interface Props {
    title: string;
    /** A short line above the title. */
    kicker?: string;
    inspector?: boolean;
    children: Snippet;
  }

  const { title, kicker, inspector = false, children }: Props = $props();
  const school = getSchool();
  const split = $derived(inspector && school.wide);
</script>

<article class={{ split }}>
  {#if kicker}<p class="kicker">{kicker}</p>{/if}
  <h1 dir="auto">{title}</h1>
  {@render children()}
</article>

{#if split}
  <div class="beside-prose vacant" lang="en">
    {#if !school.inspected}
      <Icon name="pulse" size={28} />
      <p><strong>Run some code to see inside it</strong></p>
      <p>What it prints, each request it sends and what the model was told will appear here.</p>
    {/if}
  </div>
{/if}

<style>
  article {
    max-width: 49rem;
    margin: 0 auto;
    padding: clamp(1.5rem, 4vw, 2.5rem) clamp(1rem, 3vw, 2rem) 4rem;
  }

  article.split {
    width: var(--reading-width);
    max-width: none;
    margin: 0;
    padding-inline: max(1.5rem, (var(--reading-width) - 44.5rem) / 2);
  }

  .kicker {
    margin: 0 0 0.375rem;
    color: var(--text-soft);
    font-size: var(--text-ui);
    font-weight: 500;
  }

  h1 {
    margin: 0 0 1.25rem;
    font-size: clamp(1.625rem, 5vw, 2rem);
    font-weight: 700;
    line-height: 1.2;
    letter-spacing: -0.02em;
    overflow-wrap: break-word;
  }

  :global(.beside-prose) {
    position: fixed;
    inset: var(--top) 0 0 calc(var(--contents-width) + var(--reading-width));
    border-left: 1px solid var(--border);
  }

  .vacant {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.25rem;
    padding: 2rem;
    background: var(--bg-soft);
    color: var(--text-soft);
    font-size: var(--text-ui);
    text-align: center;
  }

  .vacant p {
    max-width: 19rem;
    margin: 0;
  }

  .vacant strong {
    display: block;
    margin-top: 0.5rem;
    color: var(--text);
    font-weight: 600;
  }
</style>
