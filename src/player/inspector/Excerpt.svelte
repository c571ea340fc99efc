<!-- A text from a run: keys masked, cut to a readable length, and with any edit marked in it. -->
<script lang="ts">
  import { diffWordsWithSpace } from "diff";
  import type { Secrets } from "./secrets";
  import { count } from "./units";

  const { text, was, secrets }: { text: string; was?: string; secrets: Secrets } = $props();

  const AT_FIRST = 280;
  /** A browser lays a text out all at once, so a huge one is shown this much at a time. */
  const MORE = 50_000;
  /** How much unchanged text stays on each side of an edit. */
  const CONTEXT = 60;

  let room = $derived.by(() => (void text, AT_FIRST));
  const masked = $derived(secrets.mask(text));

  const pieces = $derived.by(() => {
    if (was === undefined || was === text) return [{ value: masked, added: false, removed: false }];
    const before = secrets.mask(was);
    return (
      diffWordsWithSpace(before, masked, { maxEditLength: 200 }) ?? [
        { value: before, added: false, removed: true },
        { value: masked, added: true, removed: false },
      ]
    );
  });

  const shown = $derived(
    pieces.map(({ value, added, removed }) => {
      const context = pieces.length > 1 && !added && !removed && room === AT_FIRST;
      if (value.length <= (context ? 3 * CONTEXT : room + CONTEXT)) {
        return { value, added, removed, hidden: 0 };
      }
      const kept = context
        ? `${value.slice(0, CONTEXT)} … ${value.slice(-CONTEXT)}`
        : `${value.slice(0, room)}…`;
      return { value: kept, added, removed, hidden: value.length - (context ? 2 * CONTEXT : room) };
    }),
  );
  const hidden = $derived(shown.reduce((sum, piece) => sum + piece.hidden, 0));
</script>

<span class="text">
  {#each shown as { value, added, removed }, i (i)}{#if added}<ins>
        {value}
      </ins>{:else if removed}<del>{value}</del>{:else}{value}{/if}{/each}
</span>
{#if hidden > 0}
  <button class="link" onclick={() => (room += MORE)}>{count(hidden)} more characters</button>
{:else if room > AT_FIRST}
  <button class="link" onclick={() => (room = AT_FIRST)}>Show less</button>
{/if}

<style>
  .text {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  ins {
    background: var(--ok-soft);
    color: var(--ok);
  }

  del {
    background: var(--error-soft);
    color: var(--error);
  }
</style>
