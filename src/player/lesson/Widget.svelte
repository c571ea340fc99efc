<script lang="ts">
  import { onMount } from "svelte";
  import { ANCHOR_PREFIX, type Lesson } from "../../course/course";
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
  }

  const { spec, name, revision, first }: Props = $props();
  const school = getSchool();

  // svelte-ignore state_referenced_locally
  const workbench =
    spec.kind === "quiz" ? undefined : new Workbench(school, { spec, name, revision });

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
