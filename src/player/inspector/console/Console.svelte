<script lang="ts">
  import { untrack } from "svelte";
  import CopyButton from "../CopyButton.svelte";
  import type { Outcome, Recording } from "../recording.svelte";
  import { lastUpTo } from "../sorted";
  import { duration } from "../units";
  import VirtualList from "../VirtualList.svelte";
  import FailureCard from "./FailureCard.svelte";
  import { Screen, textOf, type Line } from "./screen";

  const { recording }: { recording: Recording } = $props();

  /** More than this is not read out: a screen reader would be busy for minutes. */
  const MOST_SPOKEN_LINES = 20;

  /** It gives an empty line its height. */
  const LINE_END = "\n";

  const screen = new Screen();
  const lines = $derived(screen.linesOf(recording.events, recording.length));
  const { cursor, outcome, asking } = $derived(recording);
  const reached = $derived(
    cursor === undefined ? Infinity : lastUpTo(lines, cursor, (line) => line.event),
  );
  const printing = $derived(
    /^(output|input|signal)$/.test(recording.events[cursor ?? -1]?.type ?? ""),
  );

  const isTyped = (line: Line) => line.spans.some((span) => span.kind === "input");
  const flooding = $derived(
    lines.length > MOST_SPOKEN_LINES && !lines.slice(-MOST_SPOKEN_LINES).some(isTyped),
  );

  let list = $state<{ followAgain(): void }>();

  // A prompt must be in sight, even if the reader had scrolled back.
  $effect(() => {
    if (asking) untrack(() => list?.followAgain());
  });

  function endingOf({ exitCode, endedAt }: Outcome): string {
    const how = exitCode ? `Exited with code ${exitCode}` : "Finished";
    const time = recording.live ? "real" : "virtual";
    return endedAt > 0 ? `${how} after ${duration(endedAt)} of ${time} time.` : `${how}.`;
  }
</script>

{#snippet row(line: Line, index: number)}
  {const stderr = $derived(line.spans.some((span) => span.kind === "stderr"))}
  <div
    class={["line", { stderr, later: index > reached }]}
    aria-current={printing && index === reached ? "step" : undefined}
  >
    {#if stderr}<span class="mark" role="img" aria-label="stderr"
      ></span>{/if}<!--
    -->{#each line.spans as { kind, text }, i (i)}{#if kind === "input"}<kbd>
          {text}
        </kbd>{:else}{text}{/if}{/each}{LINE_END}
  </div>
{/snippet}

{#if lines.length > 0}
  <div class="output">
    <VirtualList
      bind:this={list}
      items={lines}
      {row}
      rowHeight={20}
      reveal={cursor === undefined ? undefined : { index: Math.max(0, reached) }}
      follow
      role="log"
      aria-label="Program output"
      aria-live={flooding || cursor !== undefined ? "off" : "polite"}
      translate="no"
    />
  </div>
{/if}
{#if outcome?.failure}
  <FailureCard failure={outcome.failure} {recording} />
{/if}
{#if outcome || !recording.interactive}
  <div class="end">
    {#if !outcome}
      <span class="running">Running…</span>
      {#if recording.live}<button class="quiet small" onclick={() => recording.answer("interrupt")}>
          Interrupt (Ctrl-C)
        </button>{/if}
    {:else if reached < lines.length - 1}
      <span> Lines in italics come after this step. </span>
    {:else if !outcome.failure}
      <span>
        {endingOf(outcome)}
        {#if lines.length === 0}Nothing was printed.{/if}
      </span>
    {/if}
    {#if outcome && lines.length > 0}
      <CopyButton class="quiet small" label="Copy output" text={() => textOf(lines)} />
    {/if}
  </div>
{/if}

<style>
  .output {
    display: flex;
    flex: 0 1 auto;
    flex-direction: column;
    min-height: calc(var(--code-line) + 0.5rem);
    padding-top: 0.5rem;
    font: var(--code-size) / var(--code-line) var(--font-code);
    font-variant-ligatures: none;
  }

  .line {
    padding: 0 0.75rem;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 8;
  }

  .stderr {
    background: var(--error-soft);
    color: var(--error);
  }

  .mark::before {
    content: "stderr";
    float: right;
    margin-left: 1em;
    font: 0.6875rem / var(--code-line) var(--font);
  }

  kbd {
    color: var(--accent);
    font: inherit;
    font-weight: 700;
  }

  .later {
    background: none;
    color: var(--text-soft);
    font-style: italic;
  }

  [aria-current] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }

  .end {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.25rem;
    padding: 0 0.375rem 0 0.75rem;
    color: var(--text-soft);
    font-size: 0.75rem;
  }

  .end > :global(button) {
    margin-left: auto;
  }

  /* Most runs end before anyone could read this, and it would only flicker. */
  .running {
    animation: appear 0.3s step-end;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
