<script lang="ts">
  import type { Failure } from "../../runtime/program";
  import type { SourceLine } from "../../trace/events";

  interface Props {
    failure: Failure;
    /** The files that the learner can see. */
    files: string[];
    /** Shows only one line. */
    brief?: boolean;
    onSource(line: SourceLine): void;
  }

  const { failure, files, brief = false, onSource }: Props = $props();

  const { message, expected, actual, advice, request } = $derived(failure);
  /** A matcher's own line says no more than the two values; a gauntlet's adds the schedule. */
  const repeatsValues = $derived(actual !== undefined && message.startsWith("expected "));
  const source = $derived(failure.stack.find(({ file }) => files.includes(file)));
</script>

{#snippet value(name: string, text?: string)}
  {#if text !== undefined}
    <dt>{name}</dt>
    <!-- A box that scrolls must be reachable by keyboard. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <dd><pre translate="no" tabindex="0">{text}</pre></dd>
  {/if}
{/snippet}

<p class={["message", { brief }]}>{advice ?? message}</p>
{#if advice && !brief && !repeatsValues}<p class="message matcher">{message}</p>{/if}
{#if !brief && (expected ?? actual ?? source ?? request) !== undefined}
  <dl>
    {@render value("Expected", expected)}
    {@render value("Got", actual)}
    {#if source || request !== undefined}
      <dt>Look at</dt>
      <dd>
        {#if request !== undefined}Request {request}{source ? "," : ""}{/if}
        {#if source}
          <button onclick={() => onSource(source)}>{source.file}, line {source.line}</button>
        {/if}
      </dd>
    {/if}
  </dl>
{/if}

<style>
  .message {
    display: -webkit-box;
    margin: 0;
    overflow: hidden;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 12;
    line-clamp: 12;
  }

  .matcher {
    margin-top: 0.125rem;
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .brief {
    color: var(--text-soft);
    -webkit-line-clamp: 1;
    line-clamp: 1;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.25rem 0.75rem;
    margin: 0.5rem 0 0;
  }

  dt {
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }

  pre {
    max-height: 11rem;
    margin: 0;
    padding: 0.25rem 0.5rem;
    overflow-y: auto;
    border-radius: var(--radius-small);
    background: var(--bg-soft);
    font-size: 0.75rem;
    white-space: pre-wrap;
  }

  button {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-weight: 400;
    text-decoration: underline;
    text-underline-offset: 0.18em;
  }

  @media (max-width: 30rem) {
    dl {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
