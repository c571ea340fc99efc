<script lang="ts">
  import type { Span } from "./highlight";
  import { PALETTE } from "./palette";

  let { spans }: { spans: Span[] } = $props();
</script>

{#each spans as { text, colour }, index (index)}
  <span style:color="light-dark({PALETTE[colour].join()})">{text}</span>
{/each}
