<script lang="ts">
  import { STANDINGS, type Standing } from "../../progress/grading/sheet";
  import Icon from "../Icon.svelte";

  const { standing }: { standing: Standing } = $props();

  const ICONS = { passed: "circle-check", failed: "circle-cross", unfinished: "clock" } as const;
</script>

<span class={standing}>
  {#if standing === "untouched" || standing === "waiting"}
    {STANDINGS[standing]}
  {:else}
    <Icon name={ICONS[standing]} label={STANDINGS[standing]} />
  {/if}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    color: var(--text-soft);
  }

  .passed {
    color: var(--ok);
  }

  .failed {
    color: var(--error);
  }

  .unfinished {
    color: var(--warn);
  }
</style>
