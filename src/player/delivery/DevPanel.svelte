<script lang="ts">
  import { onMount } from "svelte";
  import { DEV_EVENTS, VERSION, type DevState } from "../../course/course";
  import { loadAsset } from "../assets";
  import { getSchool, loadCourse } from "../school.svelte";

  const school = getSchool();
  let problems = $state.raw<DevState["problems"]>([]);
  let version: string | undefined;
  let events: EventSource | undefined;

  async function receive({ data }: MessageEvent<string>) {
    const state = JSON.parse(data) as DevState;
    problems = state.problems;
    version ??= await loadAsset(VERSION);
    if (version === state.version) return;
    version = state.version;
    const course = await loadCourse();
    // Saved work was opened under the old id.
    if (course.id !== school.course.id) location.reload();
    else if (version === state.version) school.course = course;
  }

  /** A browser allows six connections to a host, so a hidden tab gives its own up. */
  function connect() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(DEV_EVENTS);
    events.onmessage = receive;
  }

  onMount(() => {
    connect();
    return () => events?.close();
  });
</script>

<svelte:document onvisibilitychange={connect} />

{#if problems.length > 0}
  <details id="course-problems" open lang="en">
    <summary>
      {problems.length}
      {problems.length === 1 ? "problem" : "problems"} in this course
    </summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div role="alert" tabindex="0">
      {#each problems as { file, line, message }, index (index)}
        <p><code translate="no">{file}:{line}:</code> {message}</p>
      {/each}
    </div>
  </details>
{/if}

<style>
  /* Keeps the end of the page, and whatever has the focus, clear of the panel. */
  :global(html:has(#course-problems[open])) {
    padding-bottom: calc(35vh + 3rem);
    scroll-padding-bottom: calc(35vh + 3rem);
  }

  details {
    position: fixed;
    inset: auto 0 0;
    border-top: 2px solid var(--error);
    background: linear-gradient(var(--error-soft), var(--error-soft)) var(--bg);
    box-shadow: var(--shadow);
    font-size: var(--text-ui);
  }

  summary {
    padding: 0.625rem 1rem;
    color: var(--error);
    font-weight: 600;
    cursor: pointer;
  }

  div {
    max-height: 35vh;
    padding: 0 1rem;
    overflow: auto;
  }

  p {
    margin: 0 0 0.75rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  code {
    font-family: var(--font-code);
    font-size: var(--code-size);
    font-weight: 600;
  }
</style>
