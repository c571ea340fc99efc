<!-- @component A cell's code and verdict. Traces are not kept, so asking for one runs the checks again. -->
<script lang="ts">
  import { counted, type Cell } from "../../progress/grading/sheet";
  import { programWith, verdictOf } from "../../progress/grading/verdict";
  import { currentCode } from "../../progress/work";
  import { MAIN } from "../../runtime/program";
  import type { TracedReport } from "../../sandbox/jobs";
  import type { SourceLine } from "../../trace/events";
  import Inspector from "../inspector/Inspector.svelte";
  import { Recording } from "../inspector/recording.svelte";
  import { pageSandbox } from "../sandbox/page-sandbox";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import { formatMoment } from "../work/format-moment";
  import { savedCode } from "../work/saved-code";
  import CodeListing from "./CodeListing.svelte";
  import type { Gradebook } from "./gradebook.svelte";
  import Mark from "./Mark.svelte";

  const { book, cell }: { book: Gradebook; cell: Cell } = $props();

  const uid = $props.id();
  const { exercise, work } = $derived(cell);
  const answer = $derived((void book.rows, counted(cell)));
  const versions = $derived(savedCode([work])[0]?.versions ?? []);
  let picked = $state<string>();
  const code = $derived(picked ?? answer?.code ?? versions[0]?.code);

  let rerun = $state.raw<{ code: string; report?: TracedReport; error?: unknown }>();
  let inspected = $state(0);
  let job: AbortController | undefined;
  const run = $derived(rerun?.code === code ? rerun : undefined);
  const verdict = $derived(
    run?.report
      ? verdictOf(run.report)
      : (void book.rows, cell.answers.find((one) => one.code === code)?.verdict),
  );
  const check = $derived(run?.report?.results[inspected]);
  const recording = $derived(check && Recording.of(check));
  let source: SourceLine | undefined = $derived(recording?.line);

  $effect(() => () => job?.abort());

  async function trace(index?: number) {
    inspected = index ?? 0;
    if (code === undefined || (run && !run.error)) return;
    job?.abort();
    const { signal } = (job = new AbortController());
    const started = (rerun = { code });
    try {
      const report = await (
        await pageSandbox()
      ).check(programWith(exercise, started.code), { signal });
      if (!signal.aborted) rerun = { ...started, report };
    } catch (error) {
      if (!signal.aborted) rerun = { ...started, error };
    }
  }

  function titleOf(version: { code: string; at: number }): string {
    const role =
      version.code === currentCode(work)
        ? "Present code"
        : version.code === work.pass?.code
          ? "Last passed with"
          : "Another version";
    return `${role}${version.code === answer?.code ? " (counts)" : ""}, ${formatMoment(version.at)}`;
  }
</script>

{#if !answer}<p class="aside">The learner's code is the starter, so nothing was run.</p>{/if}
{#if code !== undefined}
  <div class="halves">
    <div>
      {#if versions.length > 1 || code !== currentCode(work)}
        <div class="tools">
          <label>
            Version
            <select bind:value={() => code, (value) => (picked = value)}>
              {#each versions as version, index (index)}<option value={version.code}>
                  {titleOf(version)}
                </option>{/each}
            </select>
          </label>
        </div>
      {/if}
      <CodeListing {code} line={source?.file === MAIN ? source.line : undefined} />
    </div>
    <div>
      {#if verdict?.problem}
        <p class="problem"><Mark standing={verdict.outcome} /> {verdict.problem}</p>
      {/if}
      {#if !verdict}<button onclick={() => trace()}>Run the checks</button>{/if}
      <ul class="entries" aria-label="Checks">
        {#each verdict?.checks ?? [] as { name, outcome, reason }, index (index)}
          <li>
            <Mark standing={outcome} />
            <div id="{uid}-{index}">
              {name}
              <div class="aside">{reason}</div>
            </div>
            <button
              aria-describedby="{uid}-{index}"
              aria-current={!!run && index === inspected}
              onclick={() => trace(index)}
            >
              Trace
            </button>
          </li>
        {/each}
      </ul>
      <p class="aside" role="status">
        {run && !run.report && !run.error ? "Running the checks…" : ""}
      </p>
      {#if run?.error}<LoadFailure what="The sandbox" error={run.error} />{/if}
      {#if recording}
        <div
          class="inspector"
          role="group"
          aria-label="Trace"
          {@attach (box) => box.scrollIntoView({ block: "nearest" })}
        >
          <Inspector
            {recording}
            onSource={(line) => (source = line)}
            models={exercise.spec.program.models}
          />
        </div>
      {/if}
    </div>
  </div>
{/if}

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr));
    gap: 1rem;
  }

  .halves > div {
    min-width: 0;
  }

  .halves .tools {
    margin-top: 0;
  }

  .halves li,
  .problem {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin: 0;
    padding-block: 0.25rem;
    font-size: var(--text-ui);
    overflow-wrap: anywhere;
  }

  li > div {
    flex: 1;
  }

  li button {
    flex: none;
  }

  button[aria-current="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
    color: var(--accent);
  }

  .inspector {
    height: 26rem;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
  }
</style>
