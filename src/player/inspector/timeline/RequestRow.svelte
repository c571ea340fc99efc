<script lang="ts">
  import type { Exchange } from "../../../trace/exchanges";
  import Icon from "../../Icon.svelte";
  import type { Reading } from "../reading";
  import { count, duration } from "../units";
  import { addressOf, isStream, verdictOf } from "../verdict";
  import VerdictBadge from "../VerdictBadge.svelte";
  import { pauseAfter } from "./retry";
  import type { Scale } from "./scale";
  import Track from "./Track.svelte";

  interface Props {
    /** A new object each time the exchange may have changed. */
    entry: { exchange: Exchange };
    reading: Reading;
    scale: Scale;
    expanded: boolean;
  }

  const { entry, reading, scale, expanded }: Props = $props();
  const { request, startedAt, end, response } = $derived(entry.exchange);
  const endedAt = $derived(end?.at ?? scale.total);
  const verdict = $derived(verdictOf(entry.exchange, reading));
  const pause = $derived(pauseAfter(entry.exchange, reading));
  const chunks = $derived(isStream(entry.exchange) ? [...entry.exchange.chunks] : []);
  const outcome = $derived(reading.recording.outcome);
  const finding = $derived(outcome?.findings.find((found) => found.request === request));

  const facts = $derived(
    [
      `sent at ${duration(startedAt)}`,
      response && chunks.length > 0 && `first byte after ${duration(response.at - startedAt)}`,
      chunks.length > 0 && count(chunks.length, "chunk"),
      ...entry.exchange.counters.map(
        ({ used, limit, unit }) => `${count(used)} of ${count(limit)} ${unit} used`,
      ),
    ].filter(Boolean),
  );
</script>

<div class="head">
  <b class="number">{request}</b>
  <span class="code clip" translate="no">{addressOf(entry.exchange, reading)}</span>
  <VerdictBadge {verdict} />
  <span class="time">{duration(endedAt - startedAt)}</span>
</div>
<Track
  {scale}
  from={startedAt}
  to={endedAt}
  tone={verdict.tone}
  look={chunks.length > 0 || !response ? "hollow" : "solid"}
  marks={chunks.map((chunk) => chunk.at)}
  {pause}
/>
{#if verdict.detail}
  <p class={{ clip: !expanded && verdict.tone === "ok", brief: !expanded }}>{verdict.detail}</p>
{/if}
{#if pause}
  <p class="remark" data-tone={pause.early ? "error" : "plain"}>
    <Icon name="clock" size={13} />{pause.sentence}
  </p>
{/if}
{#if finding}
  <p class="remark" data-tone="warn"><Icon name="warning" size={13} />{finding.message}</p>
{/if}
{#if outcome?.failure?.request === request}
  <p class="remark" data-tone="error">
    <Icon name="circle-cross" size={13} /><b>This is the request that went wrong.</b>
  </p>
{/if}
{#if expanded}<p>{facts.join(" · ")}</p>{/if}

<style>
  .head {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .number {
    min-width: 1rem;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }

  .head .clip {
    flex: 1;
  }

  .time {
    min-width: 2.75rem;
    text-align: right;
    white-space: nowrap;
  }

  p,
  .time {
    color: var(--text-soft);
    font-size: 0.75rem;
  }

  p {
    margin: 0.125rem 0 0 1.5rem;
    overflow-wrap: anywhere;
  }

  .brief:not(.clip) {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .remark {
    display: flex;
    gap: 0.5rem;
    margin-left: 0;
    color: var(--tone);
  }

  .remark :global(svg) {
    width: 1rem;
    margin-top: 0.125rem;
  }
</style>
