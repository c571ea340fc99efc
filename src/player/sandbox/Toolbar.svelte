<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";
  import { COMMAND_KEY } from "../shortcuts";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import TakeHome from "../take-home/TakeHome.svelte";
  import type { Panel } from "./Panels.svelte";
  import type { Workbench } from "./workbench.svelte";

  interface Props {
    workbench: Workbench;
    panel?: Panel;
    tools?: Snippet;
  }

  let { workbench, panel = $bindable(), tools }: Props = $props();

  const school = getSchool();
  let packingFailure = $state.raw<unknown>();
  const spec = $derived(workbench.spec);
  const hintsLeft = $derived(spec.hints.length - workbench.work.hints);
  const versions = $derived(workbench.alternatives.length);

  function toggle(name: Panel) {
    panel = panel === name ? undefined : name;
    if (panel === "solution") workbench.noteSolutionSeen();
  }

  function reset() {
    if (!workbench.edited) return school.announce("This is the starting code already.");
    workbench.draft.reset();
    school.announce("Back to the starting code. Undo brings yours back.");
  }
</script>

<!-- aria-disabled, not disabled: a button that is switched off under the focus would drop it. -->
<div class="toolbar part">
  <div class="group">
    <button
      class={{ primary: !workbench.hasChecks }}
      title="{COMMAND_KEY}+Enter"
      aria-keyshortcuts="Control+Enter Meta+Enter"
      onpointerenter={() => workbench.warm()}
      onclick={() => workbench.run()}
    >
      <Icon name="play" size={14} /> Run
    </button>
    {#if workbench.hasChecks}
      <button
        class="primary"
        title="{COMMAND_KEY}+Shift+Enter"
        aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter"
        onpointerenter={() => workbench.warm()}
        onclick={() => workbench.check()}
      >
        <Icon name="check" size={14} /> Check
      </button>
    {/if}
    <button class="quiet stop" aria-disabled={!workbench.activity} onclick={() => workbench.stop()}>
      <Icon name="stop" size={14} /> Stop
    </button>
    {#if workbench.activity}
      <span class="activity">
        {workbench.exhibit?.recording.asking ? "Waiting for you to type" : `${workbench.activity}…`}
      </span>
    {/if}
  </div>
  <div class="group">
    {@render tools?.()}
    {#if spec.hints.length > 0}
      <button class="quiet" aria-disabled={hintsLeft <= 0} onclick={() => workbench.revealHint()}>
        <Icon name="hint" size={14} /> Hint
      </button>
    {/if}
    {#if spec.solution !== undefined}
      <button class="quiet" aria-expanded={panel === "solution"} onclick={() => toggle("solution")}>
        <Icon name="eye" size={14} /> Solution
      </button>
    {/if}
    {#if versions > 0}
      <button
        class="quiet"
        title="Other versions of your code"
        aria-expanded={panel === "versions"}
        onclick={() => toggle("versions")}
      >
        <Icon name="layers" size={14} /> Versions
      </button>
    {/if}
    <TakeHome {workbench} bind:failure={packingFailure} />
    <button class="quiet" title="Go back to the starting code; yours is kept" onclick={reset}>
      <Icon name="reset" size={14} /> Reset
    </button>
  </div>
</div>
{#if packingFailure}<LoadFailure what="The project" error={packingFailure} />{/if}

<style>
  .toolbar,
  .group {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }

  .toolbar {
    justify-content: space-between;
    padding: 0.5rem;
    background: var(--bg-soft);
  }

  .group:first-child {
    flex: 1 0 auto;
    max-width: 100%;
  }

  .group:last-child {
    gap: 0;
  }

  .group :global(.quiet) {
    padding: 0 0.5rem;
  }

  button[aria-expanded="true"] {
    background: var(--bg-hover);
    color: var(--text);
  }

  @media (max-width: 26rem) {
    .group:last-child :global(svg) {
      display: none;
    }
  }

  /* Most jobs end within a frame or two. These two wait, so that they do not flicker. */
  .stop[aria-disabled="false"] {
    color: var(--text);
    transition: all 0s 150ms;
  }

  .activity {
    flex: 1 1 0;
    width: 0;
    overflow: hidden;
    color: var(--text-soft);
    font-size: var(--text-small);
    text-overflow: ellipsis;
    white-space: nowrap;
    animation: wait 150ms step-end;
  }

  @keyframes wait {
    from {
      visibility: hidden;
    }
  }
</style>
