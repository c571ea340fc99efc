<!-- @component A list that shows its first entries, and more on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";

  const { items, entry }: { items: Item[]; entry: Snippet<[Item]> } = $props();
  let shown = $state(10);
</script>

<ul class="entries">
  {#each items.slice(0, shown) as item, index (index)}<li>{@render entry(item)}</li>{/each}
</ul>
{#if items.length > shown}
  <div class="tools">
    <button onclick={() => (shown *= 5)}>Show more ({items.length - shown} not shown)</button>
  </div>
{/if}
