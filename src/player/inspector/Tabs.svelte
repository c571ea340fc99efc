<script lang="ts" module>
  const VIEWS = ["Console", "Timeline", "History", "Wire"] as const;
  export type View = (typeof VIEWS)[number];
</script>

<script lang="ts">
  import Icon from "../Icon.svelte";
  import { tabAfterKey } from "../tab-keys";

  interface Props {
    id: string;
    view: View;
    /** Marks the console, which tells of the failure. */
    failed: boolean;
    onChoose(view: View): void;
  }

  const { id, view, failed, onChoose }: Props = $props();

  function onkeydown(event: KeyboardEvent) {
    const to = tabAfterKey(event, VIEWS.indexOf(view), VIEWS.length);
    if (to === undefined) return;
    const next = VIEWS[to]!;
    onChoose(next);
    document.getElementById(`${id}-${next}`)?.focus();
  }
</script>

<div role="tablist" aria-label="Inspector views">
  {#each VIEWS as name (name)}
    <button
      id="{id}-{name}"
      role="tab"
      aria-selected={name === view}
      aria-controls="{id}-panel"
      tabindex={name === view ? 0 : -1}
      onclick={() => onChoose(name)}
      {onkeydown}
    >
      {name}
      {#if failed && name === "Console"}<Icon name="circle-cross" size={13} />{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 0 0.25rem;
    box-shadow: inset 0 -1px var(--border);
  }

  button {
    min-height: 2.375rem;
    padding: 2px 0.625rem 0;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-soft);
    font-size: var(--text-small);
    outline-offset: -3px;
  }

  button :global(svg) {
    color: var(--error);
  }

  button:hover,
  [aria-selected="true"] {
    color: var(--text);
  }

  [aria-selected="true"] {
    border-bottom: 2px solid var(--accent);
    padding-top: 4px;
  }
</style>
