<!-- @component Runs every schedule of a sandbox's gauntlets, and shows what came of them. -->
<script lang="ts">
  import type { GauntletProgress } from "../../runtime/gauntlet/outcome";
  import type { TracedCheck, TracedReport } from "../../sandbox/jobs";
  import type { SourceLine } from "../../trace/events";
  import Icon from "../Icon.svelte";
  import { Recording } from "../inspector/recording.svelte";
  import FailureDetail from "../sandbox/FailureDetail.svelte";
  import type { Workbench } from "../sandbox/workbench.svelte";
  import { getSchool } from "../school.svelte";
  import Verdict from "./Verdict.svelte";
  import { speakGauntlet, tally } from "./wording";

  const { workbench, onSource }: { workbench: Workbench; onSource(line: SourceLine): void } =
    $props();

  const ACTIVITY = "Running the gauntlet";
  const school = getSchool();
  const running = $derived(workbench.activity === ACTIVITY);
  const files = $derived(workbench.spec.tabs.map(({ name }) => name));
  let progress = $state.raw<GauntletProgress>();
  let last = $state.raw<{ report: TracedReport; code: string }>();

  function inspect(check: TracedCheck, code: string) {
    if (workbench.activity === "Running") workbench.stop();
    workbench.show({ recording: Recording.of(check), title: check.name, code, check });
  }

  function run() {
    const { code } = workbench;
    progress = last = undefined;
    void workbench.perform(ACTIVITY, async (sandbox, program, signal) => {
      const report = await sandbox.gauntlet(program, {
        signal,
        onProgress: (latest) => workbench.isCurrent(signal) && (progress = latest),
      });
      if (!workbench.isCurrent(signal)) return;
      last = { report, code };
      school.announce(`${workbench.name}: ${speakGauntlet(report, progress)}`);
      const broken = report.results.find(({ gauntlet }) => gauntlet?.broken);
      if (broken) inspect(broken, code);
    });
  }
</script>

<div class="gauntlet part" role="group" aria-label="Gauntlet">
  <div class="bar">
    <!-- One button for both, so that the focus stays where it is. -->
    <button onclick={running ? () => workbench.stop() : run}>
      <Icon name={running ? "stop" : "bolt"} size={14} />
      {running ? "Stop the gauntlet" : "Run the gauntlet"}
    </button>
    {#if running}
      <progress aria-label="Schedules passed" max={progress?.total} value={progress?.passed ?? 0}
      ></progress>
      <span class="count">
        {#if progress?.shrinking}One failed. Shortening it…{:else if progress}{tally(progress)}{/if}
      </span>
    {:else if !last}
      <span>Check tries the first few fault schedules. This tries them all.</span>
    {:else if last.code !== workbench.code}
      <span>You have edited the code since.</span>
    {/if}
  </div>
  {#if last}
    {const { report, code } = $derived(last)}
    {#each report.results.filter(({ gauntlet }) => gauntlet) as result, index (index)}
      <Verdict {result} {files} {onSource} onInspect={() => inspect(result, code)} />
    {/each}
    {const unfinished = $derived(
      report.failure ?? report.results.find(({ gauntlet }) => !gauntlet)?.failure,
    )}
    {#if unfinished ? unfinished.kind === "stopped" : report.results.length === 0}
      <p>{speakGauntlet(report, progress)}</p>
    {:else if unfinished}
      <div><FailureDetail failure={unfinished} {files} {onSource} /></div>
    {/if}
  {/if}
</div>

<style>
  .gauntlet {
    display: grid;
    gap: 0.625rem;
    padding: 0.5rem;
  }

  .gauntlet > :global(:not(.bar)) {
    margin: 0 0.375rem 0.25rem;
  }

  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem 0.75rem;
  }

  span {
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .count {
    min-width: 11rem;
    font-variant-numeric: tabular-nums;
  }

  progress {
    flex: 1 1 6rem;
    accent-color: var(--accent);
  }
</style>
