<script lang="ts">
  import Excerpt from "../Excerpt.svelte";
  import type { Secrets } from "../secrets";
  import { tokensOf } from "./json-text";
  import type { WireLine } from "./sections";

  const { line, secrets }: { line: WireLine; secrets: Secrets } = $props();

  /** A long system prompt would push the messages out of sight. */
  const LONGEST_SHOWN_WHOLE = 600;

  /** A line that wraps goes on under its own indentation, to a depth that leaves it room. */
  const hang = $derived(Math.min(Math.max(0, line.text.search(/\S/)), 16) + 2);
</script>

<div class={["code", line.kind]} style:--hang="{hang}ch" translate="no">
  {#if line.text.length > LONGEST_SHOWN_WHOLE}
    {#if line.kind === "header"}<span class="key">{line.name}: </span>{/if}<Excerpt
      text={line.text}
      {secrets}
    />
  {:else if line.kind === "json"}
    {#each tokensOf(line.text) as { kind, text }, i (i)}<span class={kind}>{text}</span>{/each}
  {:else if line.kind === "header"}
    <span class="key">{line.name}:</span> {line.text}
  {:else if line.kind === "event"}
    <span>{line.text}</span><span class="time">{line.time}</span>
  {:else}
    {line.text}
  {/if}
</div>

<style>
  div {
    min-height: 18px;
    padding: 0 0.75rem 0 calc(0.75rem + var(--hang));
    line-height: 18px;
    overflow-wrap: anywhere;
    text-indent: calc(-1 * var(--hang));
    white-space: pre-wrap;
  }

  div :global(button) {
    text-indent: 0;
  }

  .start,
  .event {
    font-weight: 700;
  }

  .event {
    display: flex;
    justify-content: space-between;
    padding: 0.375rem 0.75rem 0;
    text-indent: 0;
  }

  .time {
    color: var(--text-soft);
    font-weight: 400;
  }

  .key {
    color: var(--accent);
  }

  .string {
    color: var(--ok);
  }

  .literal {
    color: var(--warn);
  }
</style>
