<script lang="ts" module>
  import { Lazy } from "../lazy.svelte";

  /** All but the console, which is all that a run needs at first. */
  const views = new Lazy(() => import("./views"));
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import Console from "./console/Console.svelte";
  import InputLine from "./console/InputLine.svelte";
  import "./inspector.css";
  import { setHost, type Host } from "./host";
  import type { Recording } from "./recording.svelte";
  import Tabs, { type View } from "./Tabs.svelte";

  const { recording, ...host }: Host & { recording?: Recording } = $props();

  // svelte-ignore state_referenced_locally (rest props stay live)
  setHost(host);

  const BLANK: Record<View, string> = {
    Console: "Press Run. What the program prints appears here.",
    Timeline: "Press Run to see each request and wait on the clock.",
    History: "Press Run to see what the model was sent on each call.",
    Wire: "Press Run to see the raw requests and replies.",
  };

  const id = $props.id();
  let panel: HTMLElement;
  let height = $state(0);
  let chosen = $state<View>("Console");
  /** The reader's own choice outlasts a run; a view that was opened for them does not. */
  let view = $derived.by(() => (void recording, untrack(() => chosen)));

  const outcome = $derived(recording?.outcome);
  const failed = $derived(!!outcome?.failure && outcome.failure.kind !== "stopped");
  const typing = $derived(recording?.interactive && !outcome);

  function choose(next: View) {
    view = chosen = next;
  }

  /** The view that had the focus is about to go. */
  function leadTo(next: View) {
    if (panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
    view = next;
  }

  $effect(() => {
    if (recording?.wanted === undefined) return;
    recording.wanted = undefined;
    if (view === "Console") leadTo("Timeline");
  });

  $effect(() => {
    if (typing) view = "Console";
  });

  $effect(() => {
    if (view !== "Console" || outcome) views.load();
  });
</script>

<div class="inspector" bind:clientHeight={height}>
  <Tabs {id} {view} {failed} onChoose={choose} />
  <div
    bind:this={panel}
    id="{id}-panel"
    class={["panel", { snug: typing && view === "Console" }]}
    role="tabpanel"
    aria-labelledby="{id}-{view}"
    tabindex={recording ? -1 : 0}
  >
    {#key recording}
      {#if !recording}
        <p class="empty">{BLANK[view]}</p>
      {:else if view === "Console"}
        <Console {recording} />
      {:else if views.module}
        {const Current = $derived(views.module[view])}
        <Current {recording} onOpen={leadTo} />
      {:else if views.error}
        <LoadFailure what="This view" error={views.error} />
      {/if}
    {/key}
  </div>
  {#key recording}
    {#if recording && typing}
      <InputLine {recording} onGone={() => panel.focus({ preventScroll: true })} />
    {:else if recording && outcome && views.module}
      {const { Notes, Stepper } = $derived(views.module)}
      <Notes {recording} {outcome} underConsole={view === "Console"} roomy={height > 440} />
      <Stepper {recording} />
    {/if}
  {/key}
</div>

<style>
  .inspector,
  .panel {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .inspector {
    container: inspector / inline-size;
    height: 100%;
    overflow: hidden auto;
    background: var(--bg);
    font-size: var(--text-small);
    line-height: 1.45;
  }

  .panel {
    position: relative;
    flex: 1 1 0;
    min-height: 8rem;
    overflow: hidden auto;
    outline-offset: -2px;
  }

  /* The input line follows the last line printed, as in a terminal. */
  .snug {
    flex: 0 1 auto;
    min-height: 0;
  }
</style>
