<!-- @component Offered only while `file` holds all of the work. -->
<script lang="ts">
  import { inEveryTab } from "../live/every-tab";
  import { getSchool } from "../school.svelte";
  import Confirm from "./Confirm.svelte";

  const { file }: { file: string } = $props();

  const school = getSchool();
  let asking = $state(false);

  function wipe() {
    inEveryTab("forgetKey");
    school.store.wipe();
  }
</script>

<button onclick={() => (asking = true)}>On a shared computer? Wipe my work…</button>

{#if asking}
  <Confirm
    title="Wipe your work from this browser?"
    action="Wipe my work"
    onconfirm={wipe}
    onclose={() => (asking = false)}
  >
    <p>
      This removes your code, answers and progress for {school.course.title}, in every open tab.
      Other courses are not touched. The file will be the only copy.
    </p>
    <p>
      This page cannot see whether the file was saved. Find it, hand it in or move it somewhere of
      your own, and leave no copy in this computer's downloads.
    </p>
    <label>
      <input type="checkbox" required />
      <span>I have checked that <strong>{file}</strong> is saved</span>
    </label>
  </Confirm>
{/if}

<style>
  label {
    display: flex;
    align-items: start;
    gap: 0.5rem;
  }

  input {
    flex: none;
    width: 1.125rem;
    height: 1.125rem;
  }
</style>
