<script lang="ts">
  import "./highlight.css";
  import "./prose.css";

  /** Only for HTML that the course compiler has sanitised. */
  const { html }: { html: string } = $props();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -->
<div class="prose" dir="auto">{@html html}</div>
