<!-- @component Where work is easily lost, says so once: when there first is some worth keeping. -->
<script lang="ts">
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import { hrefOf, router } from "../shell/router.svelte";
  import { losesWorkEasily, whyWorkIsLost } from "./when-to-copy";

  const NOTE = "told-to-copy";
  const school = getSchool();
  let told = $derived(school.store.note(NOTE) !== undefined);
  const due = $derived(
    losesWorkEasily(school.course) && school.store.saving && !told && school.progress.done > 0,
  );

  function dismiss() {
    school.store.setNote(NOTE, "yes");
    told = true;
  }

  $effect(() => {
    if (due && router.route.page === "work") dismiss();
  });
</script>

<div role="status">
  {#if due}
    <Notice>
      <strong>Take a copy before you leave.</strong>
      {whyWorkIsLost(school.course)}
      {#snippet actions()}
        <a class="button" href={hrefOf("work")}>Take a copy</a>
        <button class="quiet" onclick={dismiss}>Dismiss</button>
      {/snippet}
    </Notice>
  {/if}
</div>
