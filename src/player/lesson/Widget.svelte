<script lang="ts">
  import { onMount } from "svelte";
  import { ANCHOR_PREFIX, type Lesson, type SandboxSpec } from "../../course/course";
  import Sandbox from "../sandbox/Sandbox.svelte";
  import { Workbench } from "../sandbox/workbench.svelte";
  import { getSchool } from "../school.svelte";
  import Quiz from "./Quiz.svelte";

  interface Props {
    spec: Lesson["widgets"][number];
    name: string;
    revision?: string;
    /** Whether this is the lesson's first sandbox. */
    first: boolean;
    /** Settles once `spec` has its hidden files. */
    complete(): Promise<unknown>;
  }

  const { spec, name, revision, first, complete }: Props = $props();
  const school = getSchool();

  // svelte-ignore state_referenced_locally
  const options = {
    get spec() {
      return spec as SandboxSpec;
    },
    name,
    revision,
    complete,
  };
  // svelte-ignore state_referenced_locally
  const workbench = spec.kind === "quiz" ? undefined : new Workbench(school, options);

  // The first sandbox is the likeliest to be run first. The others warm up when they get focus.
  onMount(() => {
    if (first) workbench?.warm();
  });
</script>

<div id={ANCHOR_PREFIX + spec.id}>
  {#if spec.kind === "quiz"}
    <Quiz quiz={spec} {name} {revision} />
  {:else if workbench}
    <Sandbox {workbench} />
  {/if}
</div>
