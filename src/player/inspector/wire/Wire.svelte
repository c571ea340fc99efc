<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import Icon from "../../Icon.svelte";
  import CopyButton from "../CopyButton.svelte";
  import { Reading } from "../reading";
  import type { Recording } from "../recording.svelte";
  import RequestPicker from "../RequestPicker.svelte";
  import { verdictOf } from "../verdict";
  import VirtualList from "../VirtualList.svelte";
  import { curlFor } from "./curl";
  import { sectionsOf, type Section, type WireLine } from "./sections";
  import WireRow from "./WireRow.svelte";

  const { recording }: { recording: Recording } = $props();

  const reading = $derived(Reading.of(recording));
  const exchanges = $derived([...reading.index.exchanges]);
  const at = $derived(reading.currentOf(exchanges));
  const exchange = $derived(exchanges[at]);
  const sections = $derived(exchange ? sectionsOf(exchange, reading.secrets) : []);
  const verdict = $derived(exchange && verdictOf(exchange, reading));

  /** The reader's choices, by title: they hold from one request to the next. */
  const folded = new SvelteMap<string, boolean>();
  const isOpen = (section: Section) => !(folded.get(section.title) ?? section.folded);
  const rows = $derived(
    ([] as (Section | WireLine)[]).concat(
      ...sections.map((section) => (isOpen(section) ? [section, ...section.lines] : section)),
    ),
  );

  const replyAt = $derived(
    rows.findIndex((row) => "title" in row && row.title === "Reply headers"),
  );
  const replied = $derived((recording.cursor ?? -1) >= (exchange?.response?.index ?? Infinity));
  const topOf = (index: number) => ({ index, block: "start" as const });
  let reveal = $derived(exchange && topOf(replied ? untrack(() => replyAt) : 0));
</script>

{#snippet row(item: Section | WireLine)}
  {#if "title" in item}
    {const open = $derived(isOpen(item))}
    <button class="section" aria-expanded={open} onclick={() => folded.set(item.title, open)}>
      <Icon name={open ? "chevron-down" : "chevron-right"} size={12} />
      {item.title}
      <span>{item.size}</span>
    </button>
  {:else}
    <WireRow line={item} secrets={reading.secrets} />
  {/if}
{/snippet}

{#if exchange && verdict}
  <RequestPicker {reading} {exchanges} {at} />
  {#if verdict.tone !== "ok" && verdict.detail}
    <p class="problem" data-tone={verdict.tone}>{verdict.detail}</p>
  {/if}
  <div class="tools">
    <button class="quiet small" onclick={() => (reveal = topOf(0))}>Go to request</button>
    <button class="quiet small" disabled={replyAt < 0} onclick={() => (reveal = topOf(replyAt))}>
      Go to reply
    </button>
    <CopyButton
      class="small"
      label="Copy as curl"
      text={() => curlFor(exchange, reading.secrets)}
    />
  </div>
  <VirtualList
    items={rows}
    {row}
    rowHeight={18}
    {reveal}
    role="group"
    aria-label="Request and reply"
    style="min-height: 4rem"
  />
{:else}
  <p class="empty">The program has sent no request.</p>
{/if}

<style>
  .problem {
    flex: none;
    display: -webkit-box;
    margin: 0 0.75rem 0.375rem;
    overflow: hidden;
    border: solid transparent;
    border-width: 0.25rem 0.5rem;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    border-radius: var(--radius-small);
    background: var(--tone-soft);
    overflow-wrap: anywhere;
  }

  .tools {
    display: flex;
    flex: none;
    padding: 0 0.75rem 0.25rem 0.25rem;
  }

  .tools > :global(button:nth-of-type(3)) {
    margin-left: auto;
  }

  .section {
    display: flex;
    justify-content: start;
    width: 100%;
    min-height: 1.75rem;
    margin-block: 0.25rem;
    border: 0;
    border-radius: 0;
    background: var(--bg-hover);
    font-size: 0.75rem;
    font-weight: 600;
    outline-offset: -2px;
  }

  .section:hover {
    background: var(--accent-soft);
  }

  .section span {
    margin-left: auto;
    color: var(--text-soft);
    font-weight: 400;
  }
</style>
