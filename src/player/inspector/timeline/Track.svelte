<script lang="ts">
  import type { Tone } from "../verdict";
  import type { Pause } from "./retry";
  import type { Scale } from "./scale";

  interface Props {
    scale: Scale;
    from: number;
    to: number;
    tone: Tone;
    look: "solid" | "hollow" | "line";
    /** When chunks arrived. */
    marks?: number[];
    pause?: Pause;
  }

  const { scale, from, to, tone, look, marks = [], pause }: Props = $props();
  const places = $derived([...new Set(marks.map((at) => scale.percent(at).toFixed(1)))]);
</script>

{#if scale.total > 0}
  <div
    class="track"
    style:--grid="{scale.percent(scale.step)}%"
    data-tone={tone}
    aria-hidden="true"
  >
    {#if pause}
      <i class="asked" style={scale.place(pause.from, pause.from + pause.askedMs)}></i>
    {/if}
    <i class={look} style={scale.place(from, to)}></i>
    {#if places.length > 0}
      <svg viewBox="0 0 100 1" preserveAspectRatio="none">
        <path d={places.map((x) => `M${x} 0v1`).join("")} />
      </svg>
    {/if}
    {#if pause?.retriedAt !== undefined}
      <i class="retry" data-tone={pause.early ? "error" : "ok"} style={scale.place(pause.retriedAt)}
      ></i>
    {/if}
  </div>
{/if}

<style>
  .track {
    position: relative;
    height: 10px;
    margin: 0.1875rem 0 0.125rem 1.5rem;
    background:
      linear-gradient(to right, var(--border) 1px, transparent 0) 0 0 / var(--grid) 100% repeat-x,
      linear-gradient(var(--border), var(--border)) 0 50% / 100% 1px no-repeat;
    opacity: var(--track-opacity, 1);
    forced-color-adjust: none;
  }

  i,
  svg {
    position: absolute;
    top: 0;
    height: 100%;
  }

  i {
    min-width: 4px;
    border-radius: 2px;
  }

  .solid {
    background: var(--tone);
  }

  .hollow {
    border: 1px solid var(--tone);
    background: var(--tone-soft);
  }

  .line {
    border: solid var(--tone);
    border-width: 0 1.5px;
    border-radius: 0;
    background: linear-gradient(var(--tone), var(--tone)) 0 50% / 100% 2px no-repeat;
  }

  .asked {
    border: 1px dashed var(--warn);
    background: repeating-linear-gradient(
      -45deg,
      color-mix(in srgb, var(--warn) 28%, var(--bg)) 0 2px,
      var(--bg) 0 5px
    );
  }

  .retry {
    top: -3px;
    min-width: 2px;
    height: 16px;
    background: var(--tone);
  }

  svg {
    width: 100%;
    stroke: var(--tone);
  }

  path {
    vector-effect: non-scaling-stroke;
  }
</style>
