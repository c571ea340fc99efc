<!-- @component Open for as long as it is rendered. Following a link inside it closes it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../Icon.svelte";

  interface Props {
    title: string;
    /** Stands at the left edge instead of the middle. */
    drawer?: boolean;
    onclose(): void;
    /** Takes the title's place. */
    head?: Snippet;
    children: Snippet;
  }

  const { title, drawer = false, onclose, head, children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());

  function onclick({ target }: MouseEvent) {
    if (target === dialog || (target as Element).closest("a")) dialog.close();
  }
</script>

<dialog class={{ drawer }} bind:this={dialog} aria-label={title} {onclose} {onclick}>
  <div class="head">
    {#if head}{@render head()}{:else}<h2>{title}</h2>{/if}
    <button class="quiet icon" aria-label="Close" onclick={() => dialog.close()}>
      <Icon name="cross" />
    </button>
  </div>
  <div class="body">{@render children()}</div>
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    width: min(40rem, 100vw - 1rem);
    max-width: none;
    max-height: 80dvh;
    margin: 9dvh auto auto;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg);
    color: inherit;
    box-shadow: var(--shadow);
  }

  dialog:not([open]) {
    display: none;
  }

  dialog::backdrop {
    background: rgb(10 12 18 / 0.45);
  }

  .drawer {
    width: min(20rem, 88vw);
    height: 100dvh;
    max-height: none;
    margin: 0;
    border-width: 0 1px 0 0;
    border-radius: 0;
    background: var(--bg-soft);
  }

  .head {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    min-height: var(--header-height);
    padding: 0 0.5rem 0 1rem;
    border-bottom: 1px solid var(--border);
  }

  h2 {
    flex: 1;
    margin: 0;
    font-size: 0.9375rem;
    font-weight: 600;
  }

  .body {
    flex: 1 1 auto;
    min-height: 0;
    overflow-y: auto;
  }
</style>
