<!-- @component An example or an exercise: files, buttons, results, help and the inspector. -->
<script lang="ts" module>
  import { Lazy } from "../lazy.svelte";

  const responses = new Lazy(() => import("./responses"));
</script>

<script lang="ts">
  import { onMount, type Snippet } from "svelte";
  import { hasGauntlet } from "../../runtime/gauntlet/outcome";
  import { getSchool } from "../school.svelte";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import Files from "./Files.svelte";
  import Hints from "./Hints.svelte";
  import type { Panel } from "./Panels.svelte";
  import Toolbar from "./Toolbar.svelte";
  import WorkNotices from "./WorkNotices.svelte";
  import type { SourceLine } from "../../trace/events";
  import type { Workbench } from "./workbench.svelte";

  /** `tools` adds controls to the toolbar. */
  const { workbench, tools }: { workbench: Workbench; tools?: Snippet } = $props();

  const school = getSchool();
  let files: Files;
  let panel = $state<Panel>();
  const beside = $derived(school.wide && school.inspected === workbench);
  const { CheckResults, InspectorPane, LiveBar, Panels } = $derived({ ...responses.module });
  const onSource = (line: SourceLine) => files.reveal(line);

  $effect(() => workbench.open());
  onMount(() => responses.load());

  function attend() {
    if (workbench.exhibit) school.inspected = workbench;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (!event.shiftKey) void workbench.run();
    else if (workbench.hasChecks) void workbench.check();
  }
</script>

<!-- The listeners only add shortcuts to the controls inside. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  class={["sandbox", { beside }]}
  aria-label={workbench.name}
  data-sandbox={workbench.spec.id}
  data-activity={workbench.activity}
  lang="en"
  dir="ltr"
  onfocusincapture={attend}
  onkeydowncapture={onkeydown}
>
  <Files bind:this={files} {workbench} />
  <Toolbar {workbench} {tools} bind:panel />
  {#if LiveBar}<LiveBar {workbench} />{/if}
  {#if workbench.breakdown}<LoadFailure what="The sandbox" error={workbench.breakdown} />{/if}
  <WorkNotices {workbench} bind:panel onSettled={() => files.focus()} />
  {#if responses.error && !responses.module && (workbench.checked || workbench.exhibit || panel)}
    <LoadFailure what="The inspector" error={responses.error} />
  {/if}
  {#if workbench.checked && CheckResults}<CheckResults
      {workbench}
      {...workbench.checked}
      {onSource}
    />{/if}
  {#if hasGauntlet(workbench.spec.program)}
    {#await import("../gauntlet/Gauntlet.svelte") then { default: Gauntlet }}
      <Gauntlet {workbench} {onSource} />
    {:catch error}
      <LoadFailure what="The gauntlet" {error} />
    {/await}
  {/if}
  <Hints {workbench} />
  {#if panel && Panels}<Panels {workbench} bind:panel onSettled={() => files.focus()} />{/if}
  {#if workbench.exhibit && InspectorPane && (beside || !school.wide)}
    <InspectorPane
      name={workbench.name}
      exhibit={workbench.exhibit}
      models={workbench.spec.program.models}
      {beside}
      {onSource}
    />
  {/if}
</section>

<style>
  .sandbox {
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg);
    font-size: var(--text-ui);
    overflow: clip;
  }

  .beside {
    border-color: color-mix(in srgb, var(--accent) 45%, var(--border));
  }

  .sandbox > :global(:is(.notice, .part)) {
    border-top: 1px solid var(--border);
  }
</style>
