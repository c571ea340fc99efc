<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    tone?: "info" | "warning";
    children: Snippet;
    actions?: Snippet;
  }

  const { tone = "info", children, actions }: Props = $props();
</script>

<div class="notice {tone}" lang="en">
  <p role={tone === "warning" ? "alert" : undefined}>
    <Icon name={tone} /><span>{@render children()}</span>
  </p>
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem 1rem;
    padding: 0.5rem 0.875rem;
    background: var(--accent-soft);
    font-size: var(--text-ui);
    line-height: 1.45;
  }

  .warning {
    background: var(--warn-soft);
  }

  p {
    display: flex;
    flex: 1 1 16rem;
    gap: 0.5rem;
    margin: 0;
  }

  p > :global(svg) {
    margin-top: 0.125rem;
    color: var(--accent);
  }

  .warning p > :global(svg) {
    color: var(--warn);
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
  }
</style>
