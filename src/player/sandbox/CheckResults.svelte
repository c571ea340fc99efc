<script lang="ts">
  import { allPassed } from "../../runtime/program";
  import type { TracedReport } from "../../sandbox/jobs";
  import type { SourceLine } from "../../trace/events";
  import Icon from "../Icon.svelte";
  import { bringIntoView } from "./bring-into-view";
  import FailureDetail from "./FailureDetail.svelte";
  import { headline, isUnfinished } from "./summaries";
  import type { Workbench } from "./workbench.svelte";

  interface Props {
    workbench: Workbench;
    report: TracedReport;
    /** The code that was checked. */
    code: string;
    finished: boolean;
    onSource(line: SourceLine): void;
  }

  const { workbench, report, code, finished, onSource }: Props = $props();

  const uid = $props.id();
  const stale = $derived(code !== workbench.code);
  const passed = $derived(finished && allPassed(report));
  const files = $derived(workbench.spec.tabs.map(({ name }) => name));
  /** One failure is explained at a time: the one in the inspector, or else the first. */
  const explained = $derived(
    report.results.find((result) => result === workbench.exhibit?.check && result.failure) ??
      report.results.find(({ failure }) => failure),
  );
</script>

<div class={["part", { stale }]} role="group" aria-label="Results" aria-busy={!!workbench.activity}>
  <p class={["headline", { passed: passed && !stale }]}>
    {#key finished && report}<strong {@attach bringIntoView}>
        {finished ? headline(report) : "Checking…"}
      </strong>{/key}
    {#if stale}<span>You have edited the code since.</span>{/if}
  </p>
  {#if report.failure && report.failure.message !== explained?.failure?.message}
    <div class="whole"><FailureDetail failure={report.failure} {files} {onSource} /></div>
  {/if}
  <ul>
    {#each report.results as result, index (index)}
      {const { failure } = $derived(result)}
      {const verdict = $derived(
        !failure ? "passed" : isUnfinished(failure) ? "unfinished" : "failed",
      )}
      <li class={verdict}>
        <div class="row">
          {#if verdict === "unfinished"}
            <Icon name="clock" label="did not finish" />
          {:else}
            <Icon name={failure ? "circle-cross" : "circle-check"} label={verdict} />
          {/if}
          <span id="{uid}-{index}">{result.name}</span>
          <button
            class="quiet"
            aria-describedby="{uid}-{index}"
            aria-current={result === workbench.exhibit?.check}
            onclick={() => workbench.showCheck(result)}
          >
            Inspect <Icon name="chevron-right" size={12} />
          </button>
        </div>
        {#if failure}
          <div class="why">
            <FailureDetail {failure} {files} {onSource} brief={result !== explained} />
          </div>
        {/if}
      </li>
    {/each}
  </ul>
</div>

<style>
  .headline {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    margin: 0;
    padding: 0.625rem 0.875rem 0.375rem;
  }

  .headline.passed {
    color: var(--ok);
  }

  .headline span {
    color: var(--text-soft);
  }

  /* Shows that Check did something, even when the verdict is the same as before. */
  strong {
    font-weight: 600;
    scroll-margin-bottom: min(10rem, 30svh);
    animation: flash 600ms ease-out;
  }

  @keyframes flash {
    from {
      background: var(--accent-soft);
      box-shadow: 0 0 0 0.25rem var(--accent-soft);
    }
  }

  ul {
    margin: 0;
    padding: 0 0 0.5rem;
    list-style: none;
  }

  .row {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    gap: 0.5rem;
    padding: 0 0.5rem 0 0.875rem;
  }

  .row span {
    padding: 0.25rem 0;
    line-height: 1.25rem;
  }

  .row > :global(svg) {
    margin-top: 0.375rem;
    color: var(--warn);
  }

  .passed .row > :global(svg) {
    color: var(--ok);
  }

  .failed .row > :global(svg) {
    color: var(--error);
  }

  .stale li .row > :global(svg) {
    color: var(--text-soft);
  }

  .failed .row span {
    font-weight: 550;
  }

  button {
    gap: 0.125rem;
    min-height: 1.75rem;
    padding: 0 0.25rem 0 0.5rem;
    font-size: var(--text-small);
  }

  button[aria-current="true"] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .why {
    padding: 0 0.875rem 0.5rem 2.375rem;
  }

  .whole {
    padding: 0 0.875rem 0.25rem;
  }
</style>
