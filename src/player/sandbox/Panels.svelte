<!-- @component Other code, shown beside the learner's and never over it. -->
<script lang="ts" module>
  import { Lazy } from "../lazy.svelte";

  export type Panel = "solution" | "starter" | "versions";

  const diff = new Lazy(() => import("../editor/SolutionDiff.svelte"));
</script>

<script lang="ts">
  import LoadFailure from "../shell/LoadFailure.svelte";
  import { formatMoment } from "../work/format-moment";
  import { bringIntoView } from "./bring-into-view";
  import type { Alternative, Workbench } from "./workbench.svelte";

  interface Props {
    workbench: Workbench;
    panel?: Panel;
    onSettled(): void;
  }

  let { workbench, panel = $bindable(), onSettled }: Props = $props();

  diff.load();

  const { code, view, spec, alternatives } = $derived(workbench);
  let picked = $state(0);
  const shown = $derived(alternatives[picked] ?? alternatives[0]);

  function restore(alternative: Alternative) {
    workbench.draft.switchTo(alternative);
    panel = undefined;
    onSettled();
  }

  function discard({ version }: Alternative) {
    if (!version || !confirm("Delete this version for good?")) return;
    workbench.draft.discard(version);
    picked = 0;
    if (alternatives.length > 0) return;
    panel = undefined;
    onSettled();
  }
</script>

{#if diff.module}
  {#key panel}<div class="top" {@attach bringIntoView}></div>{/key}
  {const Diff = $derived(diff.module.default)}
  {#if panel === "solution"}
    <div class="part"><Diff mine={code} solution={spec.solution ?? ""} /></div>
  {:else if panel === "starter" && view.oldStarter !== undefined}
    <div class="part">
      <Diff
        mine={view.oldStarter}
        solution={workbench.starter}
        mineLabel="Old start"
        solutionLabel="New start"
      />
    </div>
  {:else if panel === "versions" && shown}
    <div class="part choice">
      <select aria-label="Version" bind:value={picked}>
        {#each alternatives as { at, passed }, index (index)}
          <option value={index}>{formatMoment(at)}{passed ? " (passed)" : ""}</option>
        {/each}
      </select>
      <button title="Your present code is kept too" onclick={() => restore(shown)}>
        Use this version
      </button>
      {#if shown.version}<button class="quiet" onclick={() => discard(shown)}>Delete</button>{/if}
    </div>
    <div class="part">
      <Diff
        mine={code}
        solution={shown.code}
        mineLabel="In the editor"
        solutionLabel="This version"
      />
    </div>
  {/if}
{:else if diff.error}
  <LoadFailure what="The comparison" error={diff.error} />
{/if}

<style>
  .top {
    scroll-margin-bottom: min(18rem, 45svh);
  }

  .choice {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
    padding: 0.5rem;
  }

  select {
    max-width: 100%;
  }
</style>
