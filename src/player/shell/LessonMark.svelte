<!-- @component A lesson's number, in a ring that fills as it is done; then a tick. -->
<script lang="ts">
  import { isComplete, type Progress } from "../../progress/status";
  import Icon from "../Icon.svelte";

  const { number, progress }: { number: number; progress: Progress } = $props();
  const complete = $derived(isComplete(progress));
  /** A sliver shows that a lesson has been begun. */
  const share = $derived(progress.started ? Math.max(0.07, progress.done / progress.total) : 0);
</script>

<span class={["mark", { complete }]} aria-hidden="true">
  {#if complete}
    <Icon name="check" size={14} />
  {:else}
    <svg viewBox="0 0 24 24">
      <circle cx="12" cy="12" r="11" />
      <circle class="share" cx="12" cy="12" r="11" pathLength="1" stroke-dasharray="{share} 1" />
    </svg>
    {number}
  {/if}
</span>

<style>
  .mark {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    border-radius: 50%;
    font-size: 0.6875rem;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }

  .complete {
    background: var(--ok);
    color: var(--bg);
  }

  svg {
    position: absolute;
    rotate: -90deg;
    fill: none;
    stroke: color-mix(in srgb, var(--text) 16%, transparent);
  }

  .share {
    stroke: var(--ok);
    stroke-width: 2;
  }
</style>
