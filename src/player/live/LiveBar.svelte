<!-- @component Under a sandbox's buttons: that Run is live, and what the last live run used. -->
<script lang="ts">
  import Icon from "../Icon.svelte";
  import Notice from "../Notice.svelte";
  import type { Workbench } from "../sandbox/workbench.svelte";
  import { liveMode } from "./live-mode.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const { settings } = $derived(liveMode);
  const run = $derived(workbench.metered);
</script>

{#if settings || run}
  <div class="part live" role="group" aria-label="Live mode">
    {#if settings}
      <p>
        <b><Icon name="live" size={14} /> Live</b>
        Run calls <span translate="no">{settings.provider.model}</span> at {settings.name}.
        {#if workbench.hasChecks}Checks stay simulated.{/if}
      </p>
    {/if}
    {#if run}<p>{settings ? "This run" : "The last run was live, and"} used {run.used}.</p>{/if}
  </div>
{/if}
{#each run?.notes ?? [] as note (note)}<Notice>{note}</Notice>{/each}
{#if run?.unconnected}
  <Notice>
    A call did not get through to the model. <a href="#/settings">Test the connection</a> to see why.
  </Notice>
{/if}

<style>
  .live {
    display: grid;
    gap: 0.125rem;
    padding: 0.375rem 0.875rem;
    background: var(--warn-soft);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }

  p {
    margin: 0;
  }

  b {
    margin-right: 0.25rem;
    color: var(--warn);
  }

  b :global(svg) {
    vertical-align: -0.2em;
  }
</style>
