<script lang="ts">
  import {
    LARGEST_HAND_IN,
    LONGEST_NAME,
    tidyName,
    writeHandIn,
  } from "../../progress/hand-in/format";
  import { fileNameOf, learnerName, packWork, stateOfWork } from "../../progress/hand-in/transfer";
  import { download } from "../download";
  import Icon from "../Icon.svelte";
  import Notice from "../Notice.svelte";
  import { getSchool } from "../school.svelte";
  import { whyWorkIsLost } from "./when-to-copy";
  import WipeWork from "./WipeWork.svelte";

  const school = getSchool();
  const uid = $props.id();
  const knownName = $derived(learnerName(school.store) ?? "");
  let name = $derived(knownName);
  let problem = $state("");
  let saved = $state.raw<{ file: string; state: string; keysLeftOut: boolean }>();
  const justWiped = $derived(school.store.wipes > 0 && school.store.all().length === 0);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    saved = undefined;
    problem = tidyName(name) ? "" : "Type your name first. It goes into the file.";
    if (problem) return;
    const { handIn, keysLeftOut } = packWork(school.store, school.course, name);
    const text = writeHandIn(handIn);
    if (new Blob([text]).size > LARGEST_HAND_IN) {
      problem = "This is too much for one file. Was something huge pasted into an editor?";
      return;
    }
    saved = { file: fileNameOf(handIn), state: stateOfWork(school.store), keysLeftOut };
    download(saved.file, text, "application/json");
    school.announce(`Look for ${saved.file} among your downloads.`);
  }
</script>

{#if justWiped && !saved}
  <div
    class="result"
    tabindex="-1"
    {@attach (box) => void requestAnimationFrame(() => box.focus())}
  >
    <Notice>Your work on this course has been wiped from this browser.</Notice>
  </div>
{/if}
<p>
  One file holds all your work on this course. Give it to your instructor, or open it on another
  computer. <strong>Take a copy whenever you stop.</strong>
  {whyWorkIsLost(school.course)} Clearing the browser's data, or closing a private window, removes the
  work too.
</p>
<form {onsubmit}>
  <label>
    Your name
    <input
      bind:value={name}
      autocomplete="off"
      dir="auto"
      maxlength={LONGEST_NAME}
      aria-invalid={!!problem && !tidyName(name)}
      aria-describedby="{uid}-hint"
    />
  </label>
  <button class="primary"><Icon name="download" /> Save my work as a file</button>
  <small id="{uid}-hint">Add your student number if someone in the class shares your name.</small>
</form>
{#if problem}<div class="result"><Notice tone="warning">{problem}</Notice></div>{/if}
{#if saved}
  {const { file, state, keysLeftOut } = $derived(saved)}
  {const outdated = $derived(state !== stateOfWork(school.store))}
  <div class="result">
    {#if outdated}
      <Notice tone="warning">Your work has changed since you saved {file}. Save it again.</Notice>
    {:else}
      <Notice>
        Look for <strong>{file}</strong> among your downloads.
        {#if keysLeftOut}Your code holds what looks like an API key. It was left out of the file.{/if}
        {#snippet actions()}<WipeWork {file} />{/snippet}
      </Notice>
    {/if}
  </div>
{/if}

<style>
  form {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.375rem 0.5rem;
  }

  label {
    display: grid;
    flex: 0 1 20rem;
    gap: 0.25rem;
    font-size: var(--text-ui);
    font-weight: 550;
  }

  small {
    flex-basis: 100%;
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .result {
    margin-block: 0.75rem;
    overflow-wrap: anywhere;
  }
</style>
