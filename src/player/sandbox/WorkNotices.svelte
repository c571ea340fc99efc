<!-- @component What the learner should know about their saved code. -->
<script lang="ts">
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import type { Panel } from "./Panels.svelte";
  import type { Workbench } from "./workbench.svelte";

  interface Props {
    workbench: Workbench;
    panel?: Panel;
    /** A notice has gone, and the button that had the focus with it. */
    onSettled(): void;
  }

  let { workbench, panel = $bindable(), onSettled }: Props = $props();

  const school = getSchool();
  const { draft, view } = $derived(workbench);

  const settle = (action: () => void) => () => {
    action();
    panel = undefined;
    onSettled();
  };
</script>

{#if view.conflicts.length > 0}
  <Notice tone="warning">
    This code was also edited in another tab or on another computer. Both versions are kept.
    {#snippet actions()}
      <button onclick={() => (panel = "versions")}>Compare</button>
      <button onclick={settle(() => draft.shelveConflicts())}>Stay with this one</button>
    {/snippet}
  </Notice>
{:else if !workbench.edited && view.others.length > 0}
  <Notice>
    This is the starting code again. Yours is kept.
    {#snippet actions()}
      <button onclick={settle(() => draft.undoReset())}>Undo</button>
    {/snippet}
  </Notice>
{/if}

{#if !workbench.edited && school.store.unreadable.some(({ id }) => id === workbench.spec.id)}
  <Notice tone="warning">
    Code that you saved here could not be read. It is kept, under <a href="#/work">Your work</a>.
  </Notice>
{/if}

{#if view.oldStarter !== undefined}
  <Notice>
    The author has changed the starting code since you began. Your code is as you left it; Reset
    gives you the new start.
    {#snippet actions()}
      <button onclick={() => (panel = "starter")}>See what changed</button>
      <button onclick={settle(() => draft.acceptStarter())}>Keep my code</button>
    {/snippet}
  </Notice>
{/if}
