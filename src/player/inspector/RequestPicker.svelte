<script lang="ts">
  import type { Exchange } from "../../trace/exchanges";
  import Icon from "../Icon.svelte";
  import type { Reading } from "./reading";
  import { addressOf, verdictOf } from "./verdict";
  import VerdictBadge from "./VerdictBadge.svelte";

  interface Props {
    reading: Reading;
    exchanges: Exchange[];
    /** The place of the one that is shown. */
    at: number;
  }

  const { reading, exchanges, at }: Props = $props();

  /** The menu holds the ends of the run and this many requests on either side of the current one. */
  const NEARBY = 50;

  const offered = $derived(
    exchanges.filter(
      (_, i) => Math.abs(i - at) <= NEARBY || i % NEARBY === 0 || i === exchanges.length - 1,
    ),
  );
  const current = $derived(exchanges[at]!);
</script>

{#snippet move(label: string, icon: "chevron-left" | "chevron-right", to: Exchange | undefined)}
  <button
    class="quiet icon"
    aria-label={label}
    title={label}
    aria-disabled={!to}
    onclick={() => to && reading.recording.stepTo(to.request)}
  >
    <Icon name={icon} />
  </button>
{/snippet}

<div class="picker">
  {@render move("Previous request", "chevron-left", exchanges[at - 1])}
  <select
    class="clip"
    aria-label="Request"
    value={current.request}
    onchange={(event) => reading.recording.stepTo(Number(event.currentTarget.value))}
  >
    {#each offered as exchange (exchange.request)}
      <option value={exchange.request}>
        Request {exchange.request} · {addressOf(exchange, reading).slice(0, 60)}
      </option>
    {/each}
  </select>
  {@render move("Next request", "chevron-right", exchanges[at + 1])}
  <VerdictBadge verdict={verdictOf(current, reading)} />
</div>

<style>
  .picker {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.125rem;
    padding: 0.375rem 0.75rem 0.375rem 0.25rem;
  }

  select {
    flex: 1;
    width: 0;
    min-height: 1.75rem;
    padding: 0 0.25rem;
    font-size: var(--text-small);
  }
</style>
