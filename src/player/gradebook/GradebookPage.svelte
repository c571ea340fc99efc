<script lang="ts">
  import { getSchool } from "../school.svelte";
  import Column from "../shell/Column.svelte";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import "./gradebook.css";
  import { gradebookOf } from "./gradebook.svelte";
  import Intake from "./Intake.svelte";
  import Results from "./Results.svelte";

  const school = getSchool();
  const opening = $derived(gradebookOf(school.course));
</script>

<div class="gradebook" lang="en">
  <Column title="Gradebook">
    {#await opening then book}
      <Intake {book} />
      {#if book.rows.length > 0}<Results {book} />{/if}
    {:catch error}
      <LoadFailure what="The list of exercises" {error} />
    {/await}
  </Column>
</div>
