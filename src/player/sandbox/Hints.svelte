<script lang="ts">
  import Html from "../Html.svelte";
  import { bringIntoView } from "./bring-into-view";
  import type { Workbench } from "./workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const hints = $derived(workbench.spec.hints);
  const revealed = $derived(hints.slice(0, workbench.work.hints));
</script>

<!-- Present while empty: only what is added to an existing live region is read out. -->
<div class={{ part: revealed.length > 0 }} aria-live="polite">
  {#each revealed as html, index (index)}
    <div class="hint" {@attach index + 1 === workbench.hintJustShown && bringIntoView}>
      <strong>Hint {index + 1} of {hints.length}</strong>
      <Html {html} />
    </div>
  {/each}
</div>

<style>
  .part {
    display: grid;
    gap: 0.625rem;
    padding: 0.75rem 0.875rem;
  }

  .hint {
    display: grid;
    grid-template-columns: 5.25rem minmax(0, 1fr);
    align-items: baseline;
    scroll-margin-bottom: 1.5rem;
  }

  strong {
    color: var(--warn);
    font-size: var(--text-small);
    font-weight: 600;
  }

  @media (max-width: 30rem) {
    .hint {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
