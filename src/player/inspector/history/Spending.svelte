<!-- Tokens and cost, call by call. -->
<script lang="ts">
  import { catalogWith, costOf } from "../../../sim/catalog/catalog";
  import type { Usage } from "../../../trace/conversation";
  import type { Exchange } from "../../../trace/exchanges";
  import Icon from "../../Icon.svelte";
  import { getHost } from "../host";
  import type { Reading } from "../reading";
  import { count, dollars } from "../units";

  interface Props {
    reading: Reading;
    exchanges: Exchange[];
    at: number;
    /** Without room, the chart starts folded. */
    roomy: boolean;
  }

  const { reading, exchanges, at, roomy }: Props = $props();
  const host = getHost();

  const KINDS = [
    ["cacheRead", "cache read"],
    ["cacheWrite", "cache write"],
    ["input", "input"],
    ["output", "output"],
  ] as const;
  const MOST_BARS = 48;
  const NONE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

  const turns = $derived(
    exchanges.map((exchange) => {
      const reply = reading.calls.reply(exchange);
      const usage = reply?.usage ?? NONE;
      const cost = reply?.usage ? costOf(reply.model, usage, catalogWith(host.models)) : 0;
      return { request: exchange.request, usage, tokens: sum(Object.values(usage)), cost };
    }),
  );
  const priced = $derived(turns.every(({ cost }) => cost !== undefined));
  const total = $derived({
    tokens: sum(turns.map(({ tokens }) => tokens)),
    cost: sum(turns.map(({ cost }) => cost ?? 0)),
  });

  /** In a long run, a bar shows the largest of several calls in a row. */
  const perBar = $derived(Math.ceil(turns.length / MOST_BARS));
  const bars = $derived(
    Array.from({ length: Math.ceil(turns.length / perBar) }, (_, i) =>
      turns.slice(i * perBar, (i + 1) * perBar).reduce((a, b) => (b.tokens > a.tokens ? b : a)),
    ),
  );
  const peak = $derived({
    tokens: most(bars.map(({ tokens }) => tokens)),
    cost: most(bars.map(({ cost }) => cost ?? 0)),
  });
  const turn = $derived(turns[at]!);
</script>

{#snippet chart(measure: "tokens" | "cost", title: string, write: (value: number) => string)}
  <div>
    <div class="title"><span>{title}</span><b>{write(turn[measure] ?? 0)}</b></div>
    <div
      class="bars"
      role="img"
      aria-label="{title}: {write(turns[0]![measure] ?? 0)} on the first, {write(
        turns.at(-1)![measure] ?? 0,
      )} on the last"
    >
      {#each bars as bar, i (i)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the request menu does the same) -->
        <div
          class={["bar", { current: i === Math.floor(at / perBar) }]}
          title="Request {bar.request}: {write(bar[measure] ?? 0)}"
          onclick={() => reading.recording.stepTo(bar.request)}
        >
          {#if measure === "cost"}
            <i class="cost" style:height="{(100 * (bar.cost ?? 0)) / (peak.cost || 1)}%"></i>
          {:else}
            {#each KINDS as [kind] (kind)}
              <i class={kind} style:height="{(100 * bar.usage[kind]) / (peak.tokens || 1)}%"></i>
            {/each}
          {/if}
        </div>
      {/each}
    </div>
  </div>
{/snippet}

{#if total.tokens > 0}
  <details open={roomy}>
    <summary>
      <span class="clip">
        <b>{count(total.tokens, "token")}</b> (estimated){#if priced}, <b>
            {dollars(total.cost)}
          </b>{/if} in {count(turns.length, "call")}
      </span>
      <span class="arrow"><Icon name="chevron-down" size={14} /></span>
    </summary>
    <div class="charts">
      {@render chart("tokens", "Tokens per call", count)}
      {#if priced}{@render chart("cost", "Cost per call", dollars)}{/if}
    </div>
    <ul aria-label="Tokens of request {turn.request}">
      {#each KINDS as [kind, name] (kind)}
        {#if turns.some(({ usage }) => usage[kind] > 0)}
          <li><i class={kind}></i>{count(turn.usage[kind])} {name}</li>
        {/if}
      {/each}
    </ul>
  </details>
{/if}

<style>
  details {
    flex: none;
    border-bottom: 1px solid var(--border);
    color: var(--text-soft);
  }

  summary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 2rem;
    padding: 0 0.75rem;
    outline-offset: -2px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  .arrow {
    display: flex;
  }

  [open] .arrow {
    rotate: 180deg;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .charts {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 1.25rem;
    padding: 0 0.75rem;
  }

  .title {
    display: flex;
    justify-content: space-between;
    font-size: 0.75rem;
  }

  .bars {
    display: flex;
    gap: 0.8%;
    height: 3.25rem;
    background: linear-gradient(var(--border), var(--border)) 0 calc(100% - 4px) / 100% 1px
      no-repeat;
  }

  .bar {
    display: flex;
    flex: 0 1 2rem;
    flex-direction: column-reverse;
    min-width: 0;
    padding: 3px 0 2px;
    border-bottom: 3px solid transparent;
    cursor: pointer;
  }

  .bar:hover {
    background: var(--bg-hover);
  }

  .current {
    border-color: var(--text);
  }

  i {
    flex: none;
    forced-color-adjust: none;
  }

  .input {
    background: var(--accent);
  }

  .cacheRead {
    background: repeating-linear-gradient(-45deg, var(--accent) 0 1px, var(--accent-soft) 0 4px);
  }

  .cacheWrite {
    background: repeating-linear-gradient(45deg, var(--warn) 0 2px, var(--warn-soft) 0 3.5px);
  }

  .output {
    background: var(--ok-soft);
    box-shadow: inset 0 0 0 1.5px var(--ok);
  }

  .cost {
    background: var(--border-strong);
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    margin: 0;
    padding: 0.125rem 0.75rem 0.375rem;
    font-size: 0.75rem;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.3rem;
  }

  li i {
    width: 0.625rem;
    height: 0.625rem;
  }
</style>
