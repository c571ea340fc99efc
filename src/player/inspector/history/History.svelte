<script lang="ts">
  import { untrack } from "svelte";
  import { apiOfExchange } from "../../../trace/history/model-calls";
  import { Reading } from "../reading";
  import type { Recording } from "../recording.svelte";
  import RequestPicker from "../RequestPicker.svelte";
  import { count } from "../units";
  import VirtualList from "../VirtualList.svelte";
  import PartRow, { FATE_TONES } from "./PartRow.svelte";
  import { promptOf, type Fate, type Part } from "./parts";
  import Spending from "./Spending.svelte";

  const { recording }: { recording: Recording } = $props();

  /** A long run is read in slices of this length, so that the page keeps answering. */
  const SLICE_MS = 12;

  const reading = $derived(Reading.of(recording));
  const exchanges = $derived(reading.index.exchanges.filter(apiOfExchange));
  const at = $derived(reading.currentOf(exchanges));
  const exchange = $derived(exchanges[at]);
  let height = $state(0);

  /** How many calls have been read: each is told from those before it. */
  let read = $state(0);
  let timer: ReturnType<typeof setTimeout>;

  function readOn() {
    const deadline = performance.now() + SLICE_MS;
    let next = read;
    while (next <= at && performance.now() < deadline) {
      reading.calls.call(exchanges[next++]!.request);
    }
    read = next;
    if (next <= at) timer = setTimeout(readOn);
  }

  $effect.pre(() => {
    if (exchange) untrack(readOn);
    return () => clearTimeout(timer);
  });

  const call = $derived(exchange && read > at ? reading.calls.call(exchange.request) : undefined);
  const prompt = $derived(call && promptOf(call, reading.calls));
  /** Apart from `prompt`, so that a growing run does not scroll the list. */
  const highlight = $derived(prompt?.highlight ?? 0);
  const reveal = $derived(call && { index: highlight, block: "start" as const });
</script>

{#snippet row(part: Part)}
  {#if prompt && exchange}<PartRow {part} pairs={prompt.pairs} {exchange} {reading} />{/if}
{/snippet}

{#if exchange}
  <div class="history" bind:clientHeight={height}>
    <Spending {reading} {exchanges} {at} roomy={height > 380} />
    <RequestPicker {reading} {exchanges} {at} />
    {#if call && prompt}
      <div class="summary">
        <span>
          {#if call.continues}
            {const since = $derived(call.continues.exchange.request)}
            {call.stored
              ? `Adds to request ${since}, which the server holds`
              : `Since request ${since}`}
          {:else if at > 0}
            Nothing is carried over from earlier calls
          {:else}
            The first call
          {/if}
        </span>
        {#each Object.entries(prompt.fates) as [fate, messages] (fate)}
          {#if messages > 0}
            <span class="badge" data-tone={FATE_TONES[fate as Fate]}>{count(messages)} {fate}</span>
          {/if}
        {/each}
        {#each prompt.shifts as shift (shift)}
          <span class="badge" data-tone="warn">{shift}</span>
        {/each}
        {#if prompt.broken > 0}
          <span class="badge" data-tone="error">{count(prompt.broken, "broken pair")}</span>
        {/if}
      </div>
      <VirtualList
        items={prompt.parts}
        {row}
        rowHeight={64}
        {reveal}
        role="group"
        aria-label="Messages of this call"
      />
    {:else}
      <label class="empty">
        Reading the history <progress value={read} max={at + 1}></progress>
      </label>
    {/if}
  </div>
{:else}
  <p class="empty">The program has not called a model.</p>
{/if}

<style>
  .history {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .history > :global([role="group"]) {
    min-height: 4rem;
  }

  .summary {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem;
    padding: 0 0.75rem 0.375rem;
    border-bottom: 1px solid var(--border);
    color: var(--text-soft);
    font-size: 0.75rem;
  }

  .summary > :first-child {
    margin-right: auto;
  }
</style>
