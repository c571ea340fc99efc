<script lang="ts">
  import "../highlight.css";
  import { COLOURS, type Span } from "./highlight";

  let { spans }: { spans: Span[] } = $props();
</script>

{#each spans as { text, colour }, index (index)}
  <span style:color="var({COLOURS[colour]})">{text}</span>
{/each}
