<script lang="ts">
  import { lastUpTo } from "../sorted";
  import { count, duration } from "../units";
  import type { Gauge } from "./gauges";
  import type { Scale } from "./scale";

  const { gauge, scale, at }: { gauge: Gauge; scale: Scale; at: number } = $props();
  const { counter, levels, refusals } = $derived(gauge);

  const y = (used: number) => 100 - (100 * used) / Math.max(1, counter.limit);
  const outline = $derived(
    levels
      .filter((level) => level.at <= scale.total)
      .map((level) => `H${scale.percent(level.at)}V${y(level.used)}`)
      .join(""),
  );
  /** Refusals that would be drawn on top of each other share a mark. */
  const marks = $derived([...new Set(refusals.map((at) => Math.round(scale.percent(at) / 2) * 2))]);
  const used = $derived(levels[lastUpTo(levels, at, (level) => level.at)]?.used ?? 0);
</script>

<div class="words">
  <span class="clip" title={counter.match}>
    <b>Rate limit</b>
    {count(counter.limit, counter.unit.slice(0, -1))} per {duration(counter.perMs)}
  </span>
  <span>{count(used)} used at {duration(at)}</span>
  {#if refusals.length > 0}<span class="refused">× {count(refusals.length)} refused</span>{/if}
</div>
<div class="plot" aria-hidden="true">
  <svg viewBox="0 0 100 100" preserveAspectRatio="none">
    <path class="area" d="M0 100{outline}H100V100z" />
    <path class="level" d="M0 100{outline}H100" />
  </svg>
  {#each marks as left (left)}<span style:left="{left}%">×</span>{/each}
</div>

<style>
  .words {
    display: flex;
    gap: 0.625rem;
    color: var(--text-soft);
    font-size: 0.75rem;
    white-space: nowrap;
  }

  .clip {
    flex: 1;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .refused {
    color: var(--error);
  }

  .plot {
    position: relative;
    height: 1.875rem;
    margin: 0.5rem 0 0.375rem;
    border-top: 1px dashed var(--border-strong);
    border-bottom: 1px solid var(--border);
  }

  svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  .area {
    fill: var(--accent-soft);
  }

  .level {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }

  .plot span {
    position: absolute;
    top: 0;
    color: var(--error);
    font: 700 1rem/1 var(--font);
    translate: -50% -55%;
  }
</style>
