<script lang="ts">
  import { detailsCsv, marksCsv } from "../../progress/grading/csv";
  import { stumblesOf, type Row } from "../../progress/grading/sheet";
  import type { Exercise } from "../../progress/grading/syllabus";
  import { download } from "../download";
  import Icon from "../Icon.svelte";
  import { Preference } from "../preference.svelte";
  import Attention from "./Attention.svelte";
  import type { Gradebook } from "./gradebook.svelte";
  import LearnerView from "./LearnerView.svelte";
  import MarksTable from "./MarksTable.svelte";
  import Paged from "./Paged.svelte";

  const { book }: { book: Gradebook } = $props();

  const separator = new Preference("csv-separator", [",", ";"]);
  const stumbles = $derived(stumblesOf(book.rows, book.syllabus));
  let opened = $state.raw<{ rows: Row[]; row: Row; exercise?: Exercise }>();

  const open = (row: Row, exercise?: Exercise, rows = book.rows) =>
    (opened = { rows, row, exercise });
  const save = (kind: string, text: string) =>
    download(`${book.course.id}-${kind}.csv`, text, "text/csv;charset=utf-8");
</script>

<Attention {book} {open} />

<h2>Marks</h2>
<p class="aside">
  An exercise counts when all its checks pass, on the learner's present code or else on the code
  they last passed with. Attempts and hints are as the files tell them.
</p>
<MarksTable {book} {open} />

<div class="tools">
  <button
    class="primary"
    disabled={book.grading}
    onclick={() => save("marks", marksCsv(book.rows, book.syllabus, separator.value))}
  >
    <Icon name="download" /> Export marks (CSV)
  </button>
  <button
    disabled={book.grading}
    onclick={() => save("details", detailsCsv(book.rows, separator.value))}
  >
    Export details (CSV)
  </button>
  <label>
    Separator
    <select bind:value={() => separator.value ?? ",", (value) => (separator.value = value)}>
      <option value=",">Comma</option>
      <option value=";">Semicolon</option>
    </select>
  </label>
</div>

{#if stumbles.length > 0}
  <h2>Checks most often failed</h2>
  <section aria-label="Checks most often failed">
    <Paged items={stumbles}>
      {#snippet entry({ exercise, check, rows, graded })}
        <div class="stumble">
          <span>{rows.length} of {graded}</span>
          <progress aria-hidden="true" value={rows.length} max={graded}></progress>
          <div>
            <button class="link" onclick={() => open(rows[0]!, exercise, rows)}>
              {check ?? "The code does not load"}
            </button>
            <span class="aside">{exercise.lesson.title} · {exercise.id}</span>
          </div>
        </div>
      {/snippet}
    </Paged>
  </section>
{/if}

{#if opened}<LearnerView {book} {...opened} onclose={() => (opened = undefined)} />{/if}

<style>
  .stumble {
    display: grid;
    grid-template-columns: 5rem min(6rem, 12vw) minmax(0, 1fr);
    align-items: center;
    gap: 0.75rem;
    font-variant-numeric: tabular-nums;
  }

  .stumble .link {
    margin-right: 0.5rem;
  }

  progress::-webkit-progress-value {
    background: var(--error);
  }

  progress::-moz-progress-bar {
    background: var(--error);
  }
</style>
