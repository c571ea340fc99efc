<script lang="ts">
  import Icon from "../../Icon.svelte";
  import { Reading } from "../reading";
  import type { Recording } from "../recording.svelte";
  import { lastUpTo } from "../sorted";
  import type { View } from "../Tabs.svelte";
  import VirtualList from "../VirtualList.svelte";
  import Axis from "./Axis.svelte";
  import { describe, entriesOf, spanOf, type Entry } from "./entries";
  import RequestRow from "./RequestRow.svelte";
  import { Scale } from "./scale";
  import Track from "./Track.svelte";

  const { recording, onOpen }: { recording: Recording; onOpen(view: View): void } = $props();

  const LOOKS = {
    wait: ["clock", "plain"],
    timeout: ["clock", "error"],
    effect: ["bolt", "accent"],
    typed: ["chevron-right", "accent"],
    interrupt: ["stop", "warn"],
  } as const;

  const id = $props.id();
  const reading = $derived(Reading.of(recording));
  const entries = $derived(entriesOf(reading.index, recording.events));
  const scale = $derived(new Scale(reading.now));

  const rowAt = (index: number) => lastUpTo(entries, index, (entry) => entry.index);
  /** The last row that the run has reached, and the row that the step is about; -1 for none. */
  const reached = $derived(rowAt(recording.cursor ?? Infinity));
  const current = $derived.by(() => {
    if (recording.cursor === undefined) return -1;
    const event = recording.events[recording.cursor]!;
    const about = "request" in event && event.type !== "effect";
    return about ? rowAt(reading.index.exchange(event.request)!.index) : reached;
  });

  function open(index: number) {
    if (entries[index]?.kind === "request") onOpen("Wire");
  }

  function onkeydown(event: KeyboardEvent) {
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
    const by = { ...moves, Home: -Infinity, End: Infinity }[event.key];
    if (event.key === "Enter") open(current);
    else if (by === undefined) return;
    else recording.cursor = entries[Math.max(0, Math.min(current + by, entries.length - 1))]!.index;
    event.preventDefault();
  }
</script>

{#snippet row(entry: Entry, index: number)}
  <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
  <div
    id="{id}-{index}"
    class={["row", entry.kind, { later: index > reached }]}
    role="option"
    aria-selected={index === current}
    aria-posinset={index + 1}
    aria-setsize={entries.length}
    onclick={() => (recording.cursor = entry.index)}
    ondblclick={() => open(index)}
  >
    {#if entry.kind === "request"}
      <RequestRow {entry} {reading} {scale} expanded={index === current} />
    {:else}
      {const [icon, tone] = $derived(LOOKS[entry.kind])}
      {const [from, to] = $derived(spanOf(entry, scale.total))}
      <div class="head" data-tone={tone}>
        <Icon name={icon} size={13} />
        <span class="clip">{reading.secrets.mask(describe(entry)).slice(0, 300)}</span>
      </div>
      {#if "wait" in entry}<Track {scale} {from} {to} {tone} look="line" />{/if}
    {/if}
  </div>
{/snippet}

{#if entries.length > 0}
  <Axis {reading} {scale} />
  <VirtualList
    items={entries}
    {row}
    rowHeight={54}
    reveal={current < 0 ? undefined : { index: current }}
    follow={!recording.outcome}
    role="listbox"
    aria-label="Requests and waits"
    aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
    style="min-height: 4rem; scrollbar-gutter: stable"
    {onkeydown}
  />
{:else}
  <p class="empty">The program has sent no request and has not waited.</p>
{/if}

<style>
  .row {
    padding: 0.375rem 0.75rem;
    cursor: pointer;
  }

  .row:not(.request) {
    padding-block: 0.25rem;
  }

  .request {
    border-top: 1px solid var(--border);
  }

  .row:hover {
    background: var(--bg-soft);
  }

  .row[aria-selected="true"] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }

  .later {
    --track-opacity: 0.35;
    color: var(--text-soft);
  }

  .head {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    color: var(--tone);
    font-size: 0.75rem;
  }

  .head :global(svg) {
    width: 1rem;
  }

  @media (forced-colors: active) {
    [aria-selected="true"] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
</style>
