<script lang="ts">
  import { readHandIn, Refusal, refuseOversized, type HandIn } from "../../progress/hand-in/format";
  import {
    learnerName,
    mayBeAnothers,
    unpackWork,
    type Arrival,
  } from "../../progress/hand-in/transfer";
  import FileButton from "../FileButton.svelte";
  import { count } from "../inspector/units";
  import { inEveryTab } from "../live/every-tab";
  import { liveMode } from "../live/live-mode.svelte";
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import Confirm from "./Confirm.svelte";
  import { formatMoment } from "./format-moment";

  const school = getSchool();
  let doubtful = $state.raw<HandIn>();
  let said = $state.raw<{ tone: "info" | "warning"; text: string }>();

  async function open(file: File) {
    said = undefined;
    try {
      refuseOversized(file.size);
      const handIn = readHandIn(new Uint8Array(await file.arrayBuffer()), school.course.id);
      if (mayBeAnothers(school.store, handIn)) doubtful = handIn;
      else merge(handIn);
    } catch (error) {
      const problem = error instanceof Refusal ? error.message : "could not be read.";
      said = { tone: "warning", text: `${file.name} ${problem} Your work here is unchanged.` };
    }
  }

  function merge(handIn: HandIn) {
    const turnedOff = liveMode.settings ? " Live mode was turned off." : "";
    inEveryTab("turnOff");
    const text = describe(handIn, unpackWork(school.store, handIn)) + turnedOff;
    said = { tone: "info", text };
    school.announce(text);
  }

  function describe({ name, savedAt, unreadable }: HandIn, { updated, newerHere, both }: Arrival) {
    const places = (ids: string[]) => count(ids.length, "place");
    return [
      `Opened the work of ${name}, saved ${formatMoment(savedAt)}.`,
      updated.length > 0 && `It brought new work in ${places(updated)}.`,
      updated.length + both.length === 0 && "It held nothing that this browser lacks.",
      newerHere.length > 0 && `In ${places(newerHere)} this browser's code is newer, and stays.`,
      both.length > 0 &&
        `In ${places(both)} the file and this browser had different code. Both are kept: the later is in the editor, the other under Versions.`,
      unreadable.length > 0 &&
        `${count(unreadable.length, "save")} in it could not be read: see below.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
</script>

<p>
  The file is merged with the work in this browser. Newer work is never replaced, and no code runs.
</p>
<FileButton label="Open a saved file" onfiles={([file]) => open(file!)} />
{#if said}<div><Notice tone={said.tone}>{said.text}</Notice></div>{/if}

{#if doubtful}
  {const handIn = $derived(doubtful)}
  {const owner = $derived(learnerName(school.store))}
  <Confirm
    title="Is all of this work yours?"
    action="Merge them"
    onconfirm={() => merge(handIn)}
    onclose={() => (doubtful = undefined)}
  >
    <p>
      This file is the work of <strong><bdi>{handIn.name}</bdi></strong>. This browser already holds
      {#if owner}the work of <strong><bdi>{owner}</bdi></strong>{:else}other work{/if}. Once merged,
      the two cannot be taken apart.
    </p>
    <p>
      If the work here is someone else's, cancel. Save it as a file for them, and wipe it first.
    </p>
  </Confirm>
{/if}

<style>
  div {
    margin-top: 0.75rem;
    overflow-wrap: anywhere;
  }
</style>
