<!-- @component The rows that the instructor should look at, and the means to put them right. -->
<script lang="ts">
  import { remarksOn } from "../../progress/grading/roster";
  import { standingOf, type Row } from "../../progress/grading/sheet";
  import type { Exercise } from "../../progress/grading/syllabus";
  import type { Gradebook } from "./gradebook.svelte";
  import Paged from "./Paged.svelte";

  const { book, open }: { book: Gradebook; open(row: Row, exercise?: Exercise): void } = $props();

  const flagged = $derived(
    book.rows.flatMap((row) => {
      const unfinished = row.cells.filter((cell) => standingOf(cell) === "unfinished");
      const remarks = remarksOn(row.learner);
      const ids = unfinished.map(({ exercise }) => exercise.id);
      if (ids.length > 0) remarks.push(`Did not finish: ${ids.join(", ")}.`);
      return remarks.length > 0 ? [{ row, remarks, exercise: unfinished[0]?.exercise }] : [];
    }),
  );
  let list = $state<HTMLElement>();

  /** The button that was pressed is about to go. */
  function rule(change: () => void) {
    list?.focus();
    change();
  }
</script>

{#if flagged.length > 0}
  <h2>Worth a look</h2>
  <section aria-label="Worth a look" tabindex="-1" bind:this={list}>
    <Paged items={flagged}>
      {#snippet entry({ row, remarks, exercise })}
        {const { learner } = $derived(row)}
        {const other = $derived(learner.namesake ?? learner.sharesHistoryWith)}
        <div class="entry">
          <div>
            <button class="link" onclick={() => open(row, exercise)}>
              <bdi>{learner.name}</bdi>
            </button>
            {remarks.join(" ")}
            <div class="aside">{learner.files.map(({ file }) => file).join(", ")}</div>
          </div>
          {#if other}
            <button onclick={() => rule(() => book.join(learner, other))}>
              Same person: join the rows
            </button>
          {/if}
          {#if learner.files.length > 1}
            <button onclick={() => rule(() => book.separate(learner))}>
              Not one person: separate
            </button>
          {/if}
        </div>
      {/snippet}
    </Paged>
  </section>
{/if}

<style>
  .entry {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
  }

  .entry > div {
    flex: 1 1 20rem;
  }
</style>
