<!-- The head of the timeline: the run in sum, its rate limits, and the clock. -->
<script lang="ts">
  import type { Reading } from "../reading";
  import { count, duration } from "../units";
  import { gaugesOf } from "./gauges";
  import RateGauge from "./RateGauge.svelte";
  import type { Scale } from "./scale";

  const { reading, scale }: { reading: Reading; scale: Scale } = $props();

  const gauges = $derived(gaugesOf(reading.index.exchanges));
  const stepAt = $derived(reading.recording.events[reading.recording.cursor ?? -1]?.at);
</script>

<div class="axis">
  <p>
    <b>{count(reading.index.exchanges.length, "request")}</b>
    {#if scale.total > 0}
      in {duration(scale.total)} of {reading.recording.live ? "real" : "virtual"} time
    {:else}
      with no time passing
    {/if}
  </p>
  <div class="plots">
    {#each gauges as gauge, i (i)}
      <RateGauge {gauge} {scale} at={stepAt ?? scale.total} />
    {/each}
    {#if scale.total > 0}
      <div class="ticks" aria-hidden="true">
        {#each scale.ticks as at (at)}
          <span style:left="{scale.percent(at)}%">
            {#if scale.percent(at) < 90}{at === 0 ? 0 : duration(at)}{/if}
          </span>
        {/each}
        {#if stepAt !== undefined}<i style:left="{scale.percent(stepAt)}%"></i>{/if}
      </div>
    {/if}
  </div>
</div>

<style>
  /* The gutter is as wide as the list's, so that the two line up. */
  .axis {
    flex: none;
    padding: 0.5rem 0.75rem 0;
    overflow: hidden;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
    box-shadow: 0 1px var(--border);
    z-index: 1;
  }

  p {
    margin: 0 0 0.375rem;
    color: var(--text-soft);
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .plots {
    margin-left: 1.5rem;
  }

  .ticks {
    position: relative;
    height: 1.25rem;
  }

  span {
    position: absolute;
    bottom: 0;
    height: 100%;
    padding-left: 0.25rem;
    border-left: 1px solid var(--border);
    color: var(--text-soft);
    font-size: 0.6875rem;
    white-space: nowrap;
  }

  i {
    position: absolute;
    bottom: 0;
    width: 11px;
    height: 6px;
    background: var(--accent);
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    translate: -50%;
    transition: left 0.25s;
    forced-color-adjust: none;
  }
</style>
