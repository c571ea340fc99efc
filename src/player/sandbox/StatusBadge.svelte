<script lang="ts">
  import type { Status } from "../../progress/status";
  import Icon from "../Icon.svelte";

  const { status }: { status: Status } = $props();
</script>

{#if status === "done"}
  <span class="done"><Icon name="circle-check" size={14} /> Passed</span>
{:else if status === "code-changed"}
  <span><Icon name="circle-half" size={14} /> Edited since it passed</span>
{:else if status === "checks-changed"}
  <span><Icon name="circle-half" size={14} /> Has new checks</span>
{/if}

<style>
  span {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    font-weight: 500;
  }

  .done {
    color: var(--ok);
  }
</style>
