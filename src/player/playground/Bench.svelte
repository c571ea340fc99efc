<!-- The learner's own playground, or the one from a link, which is saved apart from it. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { Draft } from "../../progress/draft";
  import CopyButton from "../inspector/CopyButton.svelte";
  import { liveMode } from "../live/live-mode.svelte";
  import Notice from "../Notice.svelte";
  import Sandbox from "../sandbox/Sandbox.svelte";
  import { Workbench } from "../sandbox/workbench.svelte";
  import { getSchool } from "../school.svelte";
  import { hrefOf } from "../shell/router.svelte";
  import { CALM, type Conditions } from "./conditions";
  import Controls from "./Controls.svelte";
  import { checksum, packLink, type Shared } from "./link";
  import { loadConditions, OWN_ID, saveConditions } from "./saved";
  import { specFor } from "./spec";
  import { STARTER } from "./starter";

  const props: { shared?: Shared } = $props();
  // svelte-ignore state_referenced_locally
  const { shared } = props;

  const school = getSchool();
  const id = shared ? `${OWN_ID}:${checksum(JSON.stringify(shared))}` : OWN_ID;
  let conditions = $state.raw(loadConditions(school.store, id) ?? shared?.conditions ?? CALM);
  const spec = $derived(specFor(id, shared?.code ?? STARTER, conditions));

  const workbench = new Workbench(school, {
    name: shared ? "Shared playground" : "Playground",
    get spec() {
      return spec;
    },
    get seed() {
      return conditions.seed;
    },
  });

  let wasLive = $state(false);

  onMount(() => {
    workbench.warm();
    if (!shared) return;
    wasLive = Boolean(liveMode.settings);
    liveMode.turnOff();
  });

  function change(next: Conditions) {
    conditions = next;
    saveConditions(school.store, id, next);
  }

  function link(): string {
    const hash = hrefOf("playground", packLink({ code: workbench.code, conditions }));
    return new URL(hash, location.href).href;
  }

  function adopt() {
    new Draft(school.store, OWN_ID, STARTER).switchTo({ code: workbench.code, starter: STARTER });
    saveConditions(school.store, OWN_ID, conditions);
    location.hash = hrefOf("playground");
  }
</script>

{#if shared}
  <Notice>
    This code came from a link. It runs only when you press Run, and
    <a href={hrefOf("playground")}>your own playground</a> is untouched.
    {#if wasLive}<b>Live mode was turned off</b>, so that this code cannot spend your money.{/if}
    {#snippet actions()}
      <button title="Your own code stays under Versions" onclick={adopt}>
        Copy to my playground
      </button>
    {/snippet}
  </Notice>
{/if}
<Controls {conditions} onChange={change} />
<Sandbox {workbench}>
  {#snippet tools()}<CopyButton class="quiet" label="Copy link" text={link} />{/snippet}
</Sandbox>
