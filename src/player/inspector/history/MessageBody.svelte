<script lang="ts">
  import type { Message } from "../../../trace/conversation";
  import Icon from "../../Icon.svelte";
  import type { Secrets } from "../secrets";
  import Excerpt from "../Excerpt.svelte";
  import type { NumberedPair } from "./parts";

  interface Props {
    message: Message;
    /** The message before it was edited. */
    was?: Message;
    pairs?: NumberedPair[];
    secrets: Secrets;
  }

  const { message, was, pairs = [], secrets }: Props = $props();

  const BREAKS = {
    unanswered: "No result answers this call",
    orphaned: "No open call has this id",
    late: "Other messages stand between call and result",
  };

  const written = (input: unknown) =>
    typeof input === "string" ? input : (JSON.stringify(input) ?? "");
</script>

{#snippet heading(what: string, name: string | undefined, id: string, pair?: NumberedPair)}
  <div class="heading">
    <b>{what} {pair?.call ? pair.number : ""}</b>
    {#if name}<span class="code name" translate="no">{secrets.mask(name)}</span>{/if}
    <span class="code clip id" translate="no">{secrets.mask(id)}</span>
  </div>
{/snippet}

{#snippet fate(pair?: NumberedPair)}
  {#if pair?.broken}
    <div class="broken"><Icon name="circle-cross" size={13} /> {BREAKS[pair.broken]}</div>
  {/if}
{/snippet}

{#if message.thinking !== undefined}
  <p class="aside">
    Reasoning: <Excerpt text={message.thinking || "(encrypted)"} was={was?.thinking} {secrets} />
  </p>
{:else if was?.thinking !== undefined}
  <p class="aside">Its reasoning was removed.</p>
{/if}
{#each message.results as result, i (i)}
  {const pair = $derived(pairs.find((pair) => pair.result === result))}
  <div class="half" data-tone={pair?.broken ? "error" : "plain"}>
    {@render heading(
      result.isError ? "↳ Error result" : "↳ Result",
      pair?.call?.name,
      result.id,
      pair,
    )}
    <div class="code" translate="no">
      <Excerpt text={result.text} was={was?.results[i]?.text} {secrets} />
    </div>
    {@render fate(pair)}
  </div>
{/each}
{#if message.text || was?.text}
  <p><Excerpt text={message.text} was={was?.text} {secrets} /></p>
{:else if message.calls.length + message.results.length === 0 && !message.attachments}
  <p class="aside">No text</p>
{/if}
{#if message.attachments}<p class="aside">Attached: {message.attachments.join(", ")}</p>{/if}
{#each message.calls as call, i (i)}
  {const pair = $derived(pairs.find((pair) => pair.call === call))}
  {const before = $derived(was?.calls[i])}
  <div class="half" data-tone={pair?.broken ? "error" : "plain"}>
    {@render heading("Call", call.name, call.id, pair)}
    <div class="code" translate="no">
      <Excerpt text={written(call.input)} was={before && written(before.input)} {secrets} />
    </div>
    {#if pair?.result && !pair.broken}
      <div class="joined"><Icon name="check" size={12} /> Answered by result {pair.number}</div>
    {/if}
    {@render fate(pair)}
  </div>
{/each}

<style>
  p {
    margin: 0.125rem 0 0;
  }

  .aside {
    color: var(--text-soft);
    font-style: italic;
  }

  .half {
    margin-top: 0.25rem;
    padding: 0.25rem 0.5rem;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--code-bg);
  }

  .half[data-tone="error"] {
    border-color: var(--tone);
    background: var(--tone-soft);
  }

  .heading {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    font-size: 0.75rem;
  }

  b {
    font-weight: 600;
    white-space: nowrap;
  }

  .name {
    color: var(--accent);
    overflow-wrap: anywhere;
  }

  .id {
    flex: 1;
    color: var(--text-soft);
    text-align: right;
  }

  .joined,
  .broken {
    color: var(--tone);
    font-size: 0.75rem;
  }

  .broken {
    font-weight: 600;
  }
</style>
