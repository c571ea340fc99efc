<!-- @component Takes files in, and says how far grading has come. -->
<script lang="ts">
  import FileButton from "../FileButton.svelte";
  import Icon from "../Icon.svelte";
  import { count } from "../inspector/units";
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import type { Gradebook } from "./gradebook.svelte";
  import Paged from "./Paged.svelte";

  const { book }: { book: Gradebook } = $props();

  const school = getSchool();
  const { passed, failed, unfinished, waiting } = $derived(book.totals);
  const graded = $derived(passed + failed + unfinished);
  const empty = $derived(book.rows.length === 0);
  const busy = $derived(book.grading || book.reading !== undefined);
  const status = $derived.by(() => {
    if (book.reading !== undefined) return `Reading ${book.reading}…`;
    if (book.grading && waiting === 0 && unfinished > 0) return "Trying again what did not finish…";
    if (book.grading) return `Grading: ${count(graded)} of ${count(graded + waiting, "answer")}`;
    if (waiting > 0) return `Stopped, with ${count(waiting, "answer")} not graded.`;
    return empty
      ? ""
      : `Graded ${count(graded, "answer")} from ${count(book.rows.length, "learner")}.`;
  });
  const refusals = $derived(
    book.refused.length > 0 ? `${count(book.refused.length, "file")} left out` : "",
  );

  $effect(() => school.announce(busy ? "Grading." : `${status} ${refusals}`));

  function ondrop(event: DragEvent) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    void book.add(files);
  }
</script>

<svelte:window ondragover={(event) => event.preventDefault()} {ondrop} />

{#if empty}
  <p class="intro">
    Open the files that your learners saved from <a href="#/work">Your work</a>, or a zip of them,
    or drop them on this page. The course's checks are run again on their code, here in the
    browser's sandbox. Marks in the files are ignored, and nothing is sent anywhere or kept once you
    close the tab.
  </p>
{/if}
<div class="tools">
  <FileButton
    label="Open hand-ins"
    class={empty ? "primary" : undefined}
    multiple
    onfiles={(files) => book.add(files)}
  />
  {#if book.grading || waiting > 0}
    <button onclick={() => (book.grading ? book.stop() : book.grade())}>
      <Icon name={book.grading ? "stop" : "play"} />
      {book.grading ? "Stop" : "Grade the rest"}
    </button>
    <progress aria-label="Answers graded" value={graded} max={graded + waiting || 1}></progress>
  {/if}
  <span class="status" data-busy={busy}>{status}</span>
</div>

{#if book.breakdown}
  <Notice tone="warning">
    Some code could not be run, and has no mark yet.
    {book.breakdown instanceof Error ? book.breakdown.message : ""}
  </Notice>
{/if}

{#if refusals}
  <section aria-label="Files left out">
    <h2><Icon name="warning" /> {refusals}</h2>
    <Paged items={book.refused}>
      {#snippet entry({ file, problem })}<strong><bdi>{file}</bdi></strong> {problem}{/snippet}
    </Paged>
  </section>
{/if}

<style>
  .intro {
    max-width: 45rem;
    line-height: 1.65;
  }

  progress {
    width: 10rem;
  }

  .status {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }

  section {
    margin-block: 1rem;
    padding: 0.75rem 1rem;
    border-radius: var(--radius);
    background: var(--warn-soft);
  }

  section :global(.entries > li) {
    padding-block: 0.25rem;
    border: 0;
  }

  h2 {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin: 0 0 0.25rem;
    color: var(--warn);
    font-size: 0.9375rem;
  }
</style>
