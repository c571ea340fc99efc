<!-- @component One learner's work, an exercise at a time. -->
<script lang="ts">
  import { standingOf, STANDINGS, type Row } from "../../progress/grading/sheet";
  import type { Exercise } from "../../progress/grading/syllabus";
  import Icon from "../Icon.svelte";
  import { count } from "../inspector/units";
  import Modal from "../shell/Modal.svelte";
  import { formatMoment } from "../work/format-moment";
  import AnswerView from "./AnswerView.svelte";
  import type { Gradebook } from "./gradebook.svelte";

  interface Props {
    book: Gradebook;
    /** The learners that Previous and Next step through. */
    rows: Row[];
    row: Row;
    exercise?: Exercise;
    onclose(): void;
  }

  const { book, rows, row: firstRow, exercise, onclose }: Props = $props();

  let place = $derived(rows.indexOf(firstRow));
  let column = $derived(
    Math.max(
      0,
      firstRow.cells.findIndex((cell) =>
        exercise ? cell.exercise === exercise : cell.answers.length > 0,
      ),
    ),
  );
  const { learner, cells } = $derived(rows[place]!);
  const standings = $derived((void book.rows, cells.map(standingOf)));
</script>

{#snippet step(by: number, label: string)}
  <button
    aria-label={label}
    title={label}
    class="icon"
    aria-disabled={!rows[place + by]}
    onclick={() => rows[place + by] && (place += by)}
  >
    <Icon name={by < 0 ? "chevron-left" : "chevron-right"} />
  </button>
{/snippet}

<Modal title="A learner's work" {onclose}>
  {#snippet head()}
    <h2 aria-live="polite"><bdi>{learner.name}</bdi></h2>
    <span class="aside">{place + 1} of {rows.length}</span>
    {@render step(-1, "Previous learner")}
    {@render step(1, "Next learner")}
  {/snippet}
  <div class="inside">
    {#if cells[column]}
      {const cell = $derived(cells[column]!)}
      <div class="tools">
        <label>
          Exercise
          <select bind:value={column}>
            {#each cells as { exercise }, index (index)}
              <option value={index}>{exercise.id} ({STANDINGS[standings[index]!]})</option>
            {/each}
          </select>
        </label>
        <span class="aside">
          {cell.exercise.lesson.title} · {count(cell.attempts, "attempt")} · {count(
            cell.work.hints,
            "hint",
          )}
          {#if cell.work.solutionSeen}· saw the solution{/if}
        </span>
      </div>
      {#key cell}<AnswerView {book} {cell} />{/key}
    {/if}
    <h3>Files</h3>
    <ul class="entries">
      {#each learner.files as file (file)}
        <li>
          <bdi>{file.file}</bdi>
          <span class="aside">
            saved {formatMoment(file.handIn.savedAt)}, by the learner's clock
          </span>
          <button class="link" onclick={() => (book.remove(file), onclose())}>
            Leave this file out
          </button>
        </li>
      {/each}
    </ul>
  </div>
</Modal>

<style>
  h2 {
    flex: 1;
    min-width: 0;
    margin: 0;
    overflow: hidden;
    font-size: 1.0625rem;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .inside {
    padding: 0 1rem 1rem;
  }

  h3 {
    margin: 1.25rem 0 0;
    font-size: var(--text-ui);
  }

  li > * {
    margin-right: 0.5rem;
  }
</style>
