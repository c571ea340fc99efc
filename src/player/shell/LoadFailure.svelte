<script lang="ts">
  import Notice from "../Notice.svelte";

  const { what, error }: { what: string; error: unknown } = $props();
</script>

<Notice tone="warning">
  {what} did not load.
  {#if location.protocol === "file:"}
    A course folder has to be served, with <code>harness-school serve</code>; only a course built as
    one file opens by double-click.
  {:else}
    Check your connection, then reload.
  {/if}
  ({error instanceof Error ? error.message : String(error)})
  {#snippet actions()}<button onclick={() => location.reload()}>Reload</button>{/snippet}
</Notice>
