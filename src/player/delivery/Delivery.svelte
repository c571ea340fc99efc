<script lang="ts">
  import { onMount } from "svelte";
  import { Lazy } from "../lazy.svelte";
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import { keepOffline, watchForUpdate } from "./hosted";

  const school = getSchool();
  const devPanel = new Lazy(() => import("./DevPanel.svelte"));
  let outdated = $state(false);

  onMount(() => {
    const { delivery } = school.course;
    if (delivery === "dev") devPanel.load();
    if (delivery === "folder") keepOffline();
    if (delivery === "folder" || delivery === "scorm") watchForUpdate(() => (outdated = true));
  });
</script>

<div role="status">
  {#if outdated}
    <Notice>
      This course has been updated.
      {#if school.store.saving}Your work is saved.{/if}
      {#snippet actions()}
        <button onclick={() => location.reload()}>Reload</button>
        <button class="quiet" onclick={() => (outdated = false)}>Later</button>
      {/snippet}
    </Notice>
  {/if}
</div>

{#if devPanel.module}<devPanel.module.default />{/if}
