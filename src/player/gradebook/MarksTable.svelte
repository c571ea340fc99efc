<script lang="ts">
  import { standingOf, STANDINGS, type Row } from "../../progress/grading/sheet";
  import type { Exercise } from "../../progress/grading/syllabus";
  import type { Gradebook } from "./gradebook.svelte";
  import "./marks-table.css";
  import {
    cellView,
    lineOf,
    MEASURES,
    moveByArrows,
    searchable,
    SIGNS,
    type Measure,
    type Total,
  } from "./table-view";

  interface Props {
    book: Gradebook;
    /** `rows` are the ones to step through from there. */
    open(row: Row, exercise: Exercise | undefined, rows: Row[]): void;
  }

  const { book, open }: Props = $props();

  const PAGE_SIZE = 40;
  const { exercises, quizzes } = $derived(book.syllabus);
  const lessons = $derived([...new Set(exercises.map(({ lesson }) => lesson))]);
  const totals = $derived<[Total, string][]>([
    ["passed", `Passed of ${exercises.length}`],
    ...(quizzes.length > 0
      ? [["questions", `Questions of ${quizzes.length}`] as [Total, string]]
      : []),
    ["attempts", "Attempts"],
    ["hints", "Hints"],
  ]);

  let query = $state("");
  let slug = $state("");
  let measure = $state<Measure>("result");
  let order = $state.raw<{ by?: Total; sign: number }>({ sign: 1 });
  let page = $derived((void query, void order, 0));

  const columns = $derived(
    [...exercises.keys()].filter((column) => !slug || exercises[column]!.lesson.slug === slug),
  );
  const lines = $derived.by(() => {
    const { by, sign } = order;
    const sought = searchable(query.trim());
    const found = book.rows
      .filter(({ learner }) => searchable(learner.name).includes(sought))
      .map(lineOf);
    if (by) return found.sort((a, b) => sign * (a[by] - b[by]));
    return sign > 0 ? found : found.reverse();
  });
  const lastPage = $derived(Math.max(0, Math.ceil(lines.length / PAGE_SIZE) - 1));
  const first = $derived(Math.min(page, lastPage) * PAGE_SIZE);
  const shown = $derived(lines.slice(first, first + PAGE_SIZE));

  const show = (row: Row, exercise?: Exercise) =>
    open(
      row,
      exercise,
      lines.map(({ row }) => row),
    );
  const passing = (column: number) =>
    lines.filter(({ row }) => standingOf(row.cells[column]!) === "passed").length;
</script>

{#snippet sorter(title: string, by?: Total)}
  {const sorted = $derived(order.by === by)}
  <th
    scope="col"
    class={by ? "total" : "name"}
    aria-sort={sorted ? (order.sign > 0 ? "ascending" : "descending") : undefined}
  >
    <button class="quiet" onclick={() => (order = { by, sign: sorted ? -order.sign : 1 })}>
      {title}{#if sorted}<span aria-hidden="true">{order.sign > 0 ? "↑" : "↓"}</span>{/if}
    </button>
  </th>
{/snippet}

<div class="tools">
  <label>Find a learner <input type="search" bind:value={query} /></label>
  <label>
    Lesson
    <select bind:value={slug}>
      <option value="">All</option>
      {#each lessons as { slug, title } (slug)}<option value={slug}>{title}</option>{/each}
    </select>
  </label>
  <label>
    Show
    <select bind:value={measure}>
      {#each Object.entries(MEASURES) as [value, title] (value)}<option {value}>
          {title}
        </option>{/each}
    </select>
  </label>
</div>

<div class="marks">
  <table aria-label="Marks">
    <thead>
      <tr>
        {@render sorter("Learner")}
        {#each totals as [by, title] (by)}{@render sorter(title, by)}{/each}
        {#each columns as column (column)}
          {const { id, lesson } = $derived(exercises[column]!)}
          <th scope="col" class="exercise" title="{lesson.title}: {id}"><span>{id}</span></th>
        {/each}
      </tr>
    </thead>
    <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys come from its buttons) -->
    <tbody onkeydown={moveByArrows}>
      {#each shown as line, index (index)}
        {const { learner, cells } = $derived(line.row)}
        <tr>
          <th scope="row" class="name">
            <button class="link" onclick={() => show(line.row)}><bdi>{learner.name}</bdi></button>
            {#if learner.namesake}<small>{learner.files[0]!.file}</small>{/if}
          </th>
          {#each totals as [by] (by)}
            <td class="total">{line[by]}{by === "passed" && line.waiting > 0 ? " so far" : ""}</td>
          {/each}
          {#each columns as column (column)}
            {const view = $derived(cellView(line.row.cells[column]!, measure))}
            <td class={view.standing}>
              <button
                tabindex="-1"
                title={view.label}
                aria-label="{view.text} {view.label}"
                onclick={() => show(line.row, cells[column]!.exercise)}
              >
                {view.text}
              </button>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row" class="name">Passed, of {lines.length}</th>
        <td colspan={totals.length}></td>
        {#each columns as column (column)}<td>{passing(column)}</td>{/each}
      </tr>
    </tfoot>
  </table>
</div>

<div class="tools">
  {#if lastPage > 0}
    <button aria-disabled={first === 0} onclick={() => (page = Math.max(first / PAGE_SIZE - 1, 0))}>
      Previous
    </button>
    <button aria-disabled={page >= lastPage} onclick={() => (page = Math.min(page + 1, lastPage))}>
      Next
    </button>
  {/if}
  <span aria-live="polite">
    {#if lines.length === 0}No learner has that name.{:else if lastPage > 0}Learners {first + 1} to {first +
        shown.length} of {lines.length}{/if}
  </span>
  <span class="aside">
    {#each Object.entries(STANDINGS) as [standing, words] (standing)}
      <span class="key">{SIGNS[standing as keyof typeof SIGNS]} {words}</span>
    {/each}
    <span class="key">2/3 some checks passed</span>
    Choose a cell, by click or arrow keys, for its code and trace.
  </span>
</div>

<style>
  .key {
    display: inline-block;
    margin-right: 0.875rem;
  }
</style>
