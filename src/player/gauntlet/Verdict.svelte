<!-- @component How one gauntlet ended. -->
<script lang="ts">
  import type { TracedCheck } from "../../sandbox/jobs";
  import type { SourceLine } from "../../trace/events";
  import Icon from "../Icon.svelte";
  import FailureDetail from "../sandbox/FailureDetail.svelte";
  import { verdictOf } from "./wording";

  interface Props {
    result: TracedCheck;
    files: string[];
    onSource(line: SourceLine): void;
    onInspect(): void;
  }

  const { result, files, onSource, onInspect }: Props = $props();
  const { name, failure, gauntlet } = $derived(result);
</script>

<div class={["verdict", { failed: failure }]}>
  <Icon name={failure ? "circle-cross" : "circle-check"} label={failure ? "failed" : "passed"} />
  <div>
    <p><strong>{name}</strong>: {verdictOf(result)}</p>
    {#if failure}
      {#if gauntlet?.broken}<p class="schedule">{gauntlet.broken.schedule}</p>{/if}
      <FailureDetail
        failure={{ ...failure, message: gauntlet?.broken?.message ?? failure.message }}
        {files}
        {onSource}
      />
      <button onclick={onInspect}>Inspect this run <Icon name="chevron-right" size={12} /></button>
    {/if}
  </div>
</div>

<style>
  .verdict {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.5rem;
  }

  .verdict > :global(svg) {
    margin-top: 0.125rem;
    color: var(--ok);
  }

  .failed > :global(svg) {
    color: var(--error);
  }

  p {
    margin: 0;
    line-height: 1.25rem;
  }

  strong {
    font-weight: 600;
  }

  .schedule {
    margin: 0.5rem 0;
    padding: 0.375rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--error-soft);
    font-weight: 550;
  }

  button {
    margin-top: 0.5rem;
  }
</style>
