<script lang="ts">
  import Icon from "../../Icon.svelte";
  import type { IconName } from "../../icons";
  import { Reading } from "../reading";
  import type { Recording } from "../recording.svelte";
  import SourceLink from "../SourceLink.svelte";
  import { count, duration } from "../units";
  import { Steps } from "./steps";

  const { recording }: { recording: Recording } = $props();

  /** Slow enough to read a caption aloud. */
  const STEP_MS = 1600;
  const SPEEDS = [0.5, 1, 2, 4];

  const steps = $derived(new Steps(Reading.of(recording)));
  const total = $derived(steps.stops.length);
  /** One past the last step stands for the whole run. */
  const step = $derived(
    recording.cursor === undefined ? total : Math.max(0, steps.at(recording.cursor)),
  );
  const stepping = $derived(step < total);
  const caption = $derived(stepping ? steps.caption(step) : "The whole run");
  let playing = $state(false);
  let speed = $state(1);

  function go(to: number) {
    recording.cursor = steps.stops[Math.max(0, to)];
  }

  function goByHand(to: number) {
    playing = false;
    go(to);
  }

  function togglePlay() {
    playing = !playing;
    if (playing && !stepping) go(0);
  }

  $effect(() => {
    if (!stepping) playing = false;
    if (!playing) return;
    const next = step + 1;
    const timer = setTimeout(() => go(next), STEP_MS / speed);
    return () => clearTimeout(timer);
  });
</script>

{#snippet button(label: string, icon: IconName, onclick: () => void, disabled = false)}
  <button class="quiet icon" aria-label={label} title={label} aria-disabled={disabled} {onclick}>
    <Icon name={icon} />
  </button>
{/snippet}

{#if total > 1}
  <div class="stepper" role="group" aria-label="Step through the run">
    <div class="caption" aria-live={playing ? "off" : "polite"}>
      {#if stepping}
        <span class="time">{duration(recording.events[steps.stops[step]!]!.at)}</span>
        <span class="clip" title={caption}>{caption}</span>
        {#if recording.line}<SourceLink source={recording.line} />{/if}
      {/if}
    </div>
    <div class="controls">
      {@render button("Step back", "step-back", () => goByHand(step - 1), step === 0)}
      {@render button(playing ? "Pause" : "Play", playing ? "pause" : "play", togglePlay)}
      {@render button("Step forward", "step-forward", () => goByHand(stepping ? step + 1 : 0))}
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={stepping ? `${step + 1} of ${total}` : caption}
        max={total}
        value={step}
        oninput={(event) => goByHand(event.currentTarget.valueAsNumber)}
      />
      <span class="place">
        {stepping ? `${count(step + 1)} / ${count(total)}` : count(total, "step")}
      </span>
      <select aria-label="Play speed" title="Play speed" bind:value={speed}>
        {#each SPEEDS as value (value)}<option {value}>{value}×</option>{/each}
      </select>
    </div>
  </div>
{/if}

<style>
  .stepper {
    flex: none;
    border-top: 1px solid var(--border);
    background: var(--bg-soft);
  }

  .caption,
  .controls {
    display: flex;
    align-items: center;
  }

  .caption {
    gap: 0.5rem;
    padding: 0 0.75rem;
    font-weight: 500;
  }

  .caption .clip {
    flex: 1;
    padding-top: 0.25rem;
    line-height: 1.5rem;
  }

  .caption > :global(:not(.clip)) {
    margin-top: 0.25rem;
  }

  .controls {
    padding: 0.125rem 0.5rem 0.125rem 0.25rem;
  }

  .controls button {
    flex: none;
  }

  input {
    flex: 1;
    min-width: 0;
    height: 1.5rem;
    margin: 0 0.625rem 0 0.375rem;
  }

  .time,
  .place {
    color: var(--text-soft);
    font-size: 0.75rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .place {
    min-width: 3.25rem;
    text-align: right;
  }

  select {
    min-height: 1.625rem;
    margin-left: 0.375rem;
    padding: 0;
    border-color: transparent;
    background: var(--bg-soft);
    color: var(--text-soft);
    font-size: 0.75rem;
    text-align: right;
  }
</style>
