<script lang="ts" module>
  import type { Tone } from "../verdict";
  import type { Fate } from "./parts";

  export const FATE_TONES: Record<Fate, Tone> = {
    new: "ok",
    resent: "plain",
    edited: "warn",
    dropped: "error",
  };
</script>

<script lang="ts">
  import type { Exchange } from "../../../trace/exchanges";
  import Icon from "../../Icon.svelte";
  import type { Reading } from "../reading";
  import { count } from "../units";
  import { verdictOf } from "../verdict";
  import Excerpt from "../Excerpt.svelte";
  import MessageBody from "./MessageBody.svelte";
  import type { Part, Prompt } from "./parts";

  interface Props {
    part: Part;
    pairs: Prompt["pairs"];
    exchange: Exchange;
    reading: Reading;
  }

  const { part, pairs, exchange, reading }: Props = $props();
  const { secrets } = $derived(reading);
</script>

{#if part.kind === "cache-end"}
  <div class="cache-end">
    <Icon name="bolt" size={13} /> Cached prefix, to about here: {count(part.tokens, "token")}
  </div>
{:else if part.kind === "reply"}
  {const reply = $derived(exchange.ok ? reading.calls.reply(exchange) : undefined)}
  {const verdict = $derived(verdictOf(exchange, reading))}
  <div class="part reply" data-tone={verdict.tone}>
    <div class="head">
      <b>{reply ? "The model’s reply" : "No reply from the model"}</b>
      <span class="badge">{reply?.stop ?? verdict.label}</span>
    </div>
    {#if reply}<MessageBody message={reply.message} {secrets} />{/if}
    {#if !reply?.stop && verdict.detail}<p>
        <Icon name="warning" size={13} />
        {verdict.detail}
      </p>{/if}
  </div>
{:else}
  <div class={["part", part.fate, { cached: part.cached }]} data-tone={FATE_TONES[part.fate]}>
    <div class="head">
      <b>{part.kind === "tools" ? count(part.tools.length, "tool") : part.message.role}</b>
      {#if part.cached}<span class="badge" data-tone="accent">cached</span>{/if}
      <span class="badge">{part.fate}</span>
    </div>
    {#if part.kind === "tools"}
      <div class="code" translate="no">
        <Excerpt text={part.tools.map(({ name }) => name).join(", ")} {secrets} />
      </div>
    {:else}
      <MessageBody message={part.message} was={part.was} pairs={pairs.get(part.at)} {secrets} />
    {/if}
  </div>
{/if}

<style>
  .part {
    position: relative;
    padding: 0.375rem 0.75rem 0.375rem 1.5rem;
  }

  .part::before {
    content: "";
    position: absolute;
    inset: 0.4375rem auto 0.375rem 0.75rem;
    border-left: 3px solid var(--tone);
    border-radius: 2px;
  }

  .resent::before {
    border-color: var(--border);
  }

  .cached::before {
    border-color: var(--accent);
  }

  .resent,
  .dropped {
    color: var(--text-soft);
  }

  .dropped::before {
    border-left-style: dotted;
  }

  .dropped :global(.text) {
    text-decoration: line-through;
  }

  .head {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  b {
    flex: 1;
    font-size: 0.75rem;
    font-weight: 600;
  }

  b::first-letter {
    text-transform: uppercase;
  }

  .reply {
    margin: 0.375rem 0.75rem 0.75rem;
    padding: 0.5rem 0.625rem;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-small);
  }

  .reply::before {
    content: none;
  }

  p {
    margin: 0.25rem 0 0;
    color: var(--tone);
    overflow-wrap: anywhere;
  }

  .cache-end {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0.25rem 0.75rem 0.25rem 0.4375rem;
    color: var(--accent);
    font-size: 0.75rem;
  }

  .cache-end::after {
    content: "";
    flex: 1;
    border-top: 1px dashed;
  }
</style>
