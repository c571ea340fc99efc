<script lang="ts">
  import type { Failure } from "../../../runtime/program";
  import Icon from "../../Icon.svelte";
  import type { Recording } from "../recording.svelte";
  import SourceLink from "../SourceLink.svelte";
  import { TITLES } from "./failure-titles";

  const { failure, recording }: { failure: Failure; recording: Recording } = $props();
  const { kind, message, expected, actual, advice, stack, request } = $derived(failure);

  const code = $derived(kind === "error" || kind === "syntax");

  const MOST_CHARACTERS = 10_000;
  const MOST_FRAMES = 8;
  const shorten = (text: string) =>
    text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div
  class="failure"
  data-tone={kind === "stopped" ? "plain" : "error"}
  role="group"
  aria-label={TITLES[kind]}
  tabindex="0"
>
  <strong><Icon name={kind === "stopped" ? "stop" : "circle-cross"} /> {TITLES[kind]}</strong>
  <p class={{ code }} translate={code ? "no" : undefined}>{shorten(message)}</p>
  {#if expected !== undefined || actual !== undefined}
    <dl>
      {#each [["Expected", expected], ["Got", actual]] as [name, value] (name)}
        {#if value !== undefined}
          <dt>{name}</dt>
          <dd class="code" translate="no">{shorten(value)}</dd>
        {/if}
      {/each}
    </dl>
  {/if}
  {#if advice && !message.includes(advice)}<p>{advice}</p>{/if}
  <div class="places">
    {#each stack.slice(0, MOST_FRAMES) as source, i (i)}
      <span>{i === 0 ? "at" : "from"} <SourceLink {source} /></span>
    {/each}
    {#if request !== undefined}
      <button class="link" onclick={() => recording.focus(request)}>Request {request}</button>
    {/if}
  </div>
</div>

<style>
  .failure {
    flex: none;
    max-height: 65%;
    margin: 0.5rem 0.75rem 0;
    padding: 0.5rem 0.75rem;
    overflow-y: auto;
    border-left: 3px solid var(--tone);
    border-radius: 0 var(--radius-small) var(--radius-small) 0;
    background: var(--tone-soft);
  }

  strong {
    color: var(--tone);
    font-weight: 600;
  }

  p,
  dl {
    margin: 0.25rem 0 0;
  }

  p,
  dd {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.125rem 0.75rem;
  }

  dd {
    margin: 0;
  }

  dt,
  .places {
    color: var(--text-soft);
  }

  .places {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
  }
</style>
