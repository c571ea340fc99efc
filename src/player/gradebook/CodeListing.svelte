<!-- @component Code to read, as text. `line` is marked and scrolled to. -->
<script lang="ts">
  import { highlight } from "../editor/highlight";
  import Spans from "../editor/Spans.svelte";

  const { code, line }: { code: string; line?: number } = $props();

  /** Past this, numbering and colouring would hold up the page. */
  const LONGEST_COLOURED = 40_000;
  const lines = $derived(code.length > LONGEST_COLOURED ? undefined : highlight(code));
  let box: HTMLElement;

  $effect(() => {
    const marked = line && lines && (box.children[line - 1] as HTMLElement | undefined);
    if (marked) box.scrollTop = marked.offsetTop - box.clientHeight / 2;
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a box that scrolls must be reachable by keyboard) -->
<div class="listing" bind:this={box} role="group" aria-label="Code" translate="no" tabindex="0">
  {#each lines ?? [] as spans, index (index)}
    <div class={{ marked: index + 1 === line }}><Spans {spans} /></div>
  {:else}
    {code}
  {/each}
</div>

<style>
  .listing {
    position: relative;
    max-height: 66dvh;
    padding: 0.5rem 0;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--code-bg);
    font: var(--code-size) / var(--code-line) var(--font-code);
    font-variant-ligatures: none;
    white-space: pre;
    counter-reset: line;
  }

  .listing div::before {
    display: inline-block;
    width: 3rem;
    padding-right: 0.875rem;
    color: var(--text-soft);
    text-align: right;
    content: counter(line);
    counter-increment: line;
  }

  .marked {
    box-shadow: inset 3px 0 var(--accent);
    background: var(--bg-soft);
  }
</style>
