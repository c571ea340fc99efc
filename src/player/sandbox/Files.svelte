<script lang="ts">
  import { tick, untrack, type ComponentProps } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { LIB_FOLDER, MAIN } from "../../runtime/program";
  import type { SourceLine } from "../../trace/events";
  import Editor from "../editor/Editor.svelte";
  import Icon from "../Icon.svelte";
  import { tabAfterKey } from "../tab-keys";
  import StatusBadge from "./StatusBadge.svelte";
  import type { Workbench } from "./workbench.svelte";

  type Tab = ComponentProps<typeof Editor>["code"];

  const { workbench }: { workbench: Workbench } = $props();

  const uid = $props.id();
  /** Files of the course's library that the learner has opened. */
  let visited = $state.raw<Tab[]>([]);
  const tabs: Tab[] = $derived([...workbench.spec.tabs, ...visited]);
  const tabbed = $derived(tabs.length > 1);
  /** Files of the library that the starter imports, and that have no tab yet. */
  const helpers = $derived(
    [...new Set(workbench.starter.match(/(?<=["']#lib\/)[^"']+?(?=(\.[jt]s)?["'])/g))]
      .map((stem) => `${LIB_FOLDER}${stem}.ts`)
      .filter((file) => file in workbench.spec.program.files && !hasTab(file)),
  );
  let current = $state(MAIN);
  /** An editor is made when its tab is first opened, then kept, with its place and undo history. */
  const opened = new SvelteSet([MAIN]);
  const editors: Record<string, Editor | undefined> = $state({});

  const recording = $derived(
    workbench.exhibit?.code === workbench.code ? workbench.exhibit.recording : undefined,
  );
  const thrownAt = $derived.by(() => {
    const report =
      workbench.checked?.code === workbench.code ? workbench.checked.report : undefined;
    const failure = report?.failure ?? recording?.outcome?.failure;
    return failure?.stack.find(({ file }) => hasTab(file));
  });

  const hasTab = (file: string) => tabs.some(({ name }) => name === file);
  const lineIn = (name: string, at?: SourceLine) => (at?.file === name ? at.line : undefined);

  function select(name: string) {
    current = name;
    opened.add(name);
  }

  let followed: typeof recording;

  // Stepping turns to the file of each step. A new result does not: the learner may be typing.
  $effect(() => {
    const file = recording?.line?.file;
    if (file && recording === followed) untrack(() => hasTab(file) && select(file));
    followed = recording;
  });

  function addTab(file: string) {
    const text = file.startsWith(LIB_FOLDER) ? workbench.spec.program.files[file] : undefined;
    if (text !== undefined && !hasTab(file)) visited = [...visited, { name: file, text }];
  }

  async function showHelpers() {
    try {
      await workbench.program();
    } catch (error) {
      workbench.breakdown = error;
      return;
    }
    const first = tabs.length;
    helpers.forEach(addTab);
    await tick();
    turnTo(first);
  }

  function turnTo(index: number) {
    select(tabs[index]!.name);
    document.getElementById(`${uid}-tab-${index}`)?.focus();
  }

  export async function reveal({ file, line }: SourceLine) {
    addTab(file);
    if (!hasTab(file)) return;
    select(file);
    await tick();
    editors[file]?.reveal(line);
  }

  export async function focus() {
    select(MAIN);
    await tick();
    editors[MAIN]?.focus();
  }

  function onkeydown(event: KeyboardEvent, index: number) {
    const to = tabAfterKey(event, index, tabs.length);
    if (to !== undefined) turnTo(to);
  }
</script>

<div class="head">
  {#if tabbed}
    <div class="tabs" role="tablist" aria-label="Files" translate="no">
      {#each tabs as { name }, index (name)}
        <button
          role="tab"
          id="{uid}-tab-{index}"
          aria-selected={name === current}
          aria-controls="{uid}-file-{index}"
          tabindex={name === current ? 0 : -1}
          onclick={() => select(name)}
          onkeydown={(event) => onkeydown(event, index)}
        >
          {name}
          {#if name !== MAIN}<Icon name="lock" size={12} label="read-only" />{/if}
        </button>
      {/each}
    </div>
  {:else}
    <span class="only" translate="no">{MAIN}</span>
  {/if}
  {#if helpers.length > 0}
    <button class="helpers" onclick={showHelpers}>Show #lib</button>
  {/if}
  <span class="name">
    {workbench.name}
    {#if workbench.spec.kind === "exercise"}<StatusBadge status={workbench.status} />{/if}
  </span>
</div>

{#each tabs as code, index (code.name)}
  {const { name } = $derived(code)}
  <div
    id="{uid}-file-{index}"
    role={tabbed ? "tabpanel" : undefined}
    aria-labelledby={tabbed ? `${uid}-tab-${index}` : undefined}
    hidden={name !== current}
    onfocusincapture={() => workbench.warm()}
  >
    {#if opened.has(name)}
      <Editor
        bind:this={editors[name]}
        {code}
        text={name === MAIN ? workbench.code : code.text}
        files={workbench.spec.program.files}
        label="{name} of {workbench.name}"
        readOnly={name !== MAIN}
        activeLine={lineIn(name, recording?.line)}
        errorLine={lineIn(name, thrownAt)}
        onChange={name === MAIN ? (text) => workbench.edit(text) : undefined}
      />
    {/if}
  </div>
{/each}

<style>
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    min-height: 2.25rem;
    padding-right: 0.875rem;
    border-bottom: 1px solid var(--border);
    background: var(--bg-soft);
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .tabs {
    display: flex;
    flex-wrap: wrap;
    align-self: stretch;
    min-width: 0;
  }

  button,
  .only {
    padding: 0 0.875rem;
    font: 0.75rem var(--font-code);
  }

  button {
    border: 0;
    border-radius: 0;
    background: none;
    color: inherit;
    outline-offset: -3px;
    overflow-wrap: anywhere;
  }

  button:hover,
  button[aria-selected="true"] {
    color: var(--text);
  }

  button[aria-selected="true"] {
    box-shadow: inset 0 -2px var(--accent);
  }

  .helpers {
    margin-right: auto;
    padding: 0 0.375rem;
    font-family: var(--font);
    text-decoration: underline dotted;
    white-space: nowrap;
  }

  .name {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 0 0.625rem;
    font-weight: 600;
    white-space: nowrap;
  }

  /* On a phone the tabs take a row of their own, next to the code. */
  @media (max-width: 30rem) {
    .head:has(.tabs) {
      flex-wrap: wrap-reverse;
      row-gap: 0;
    }

    .tabs {
      flex-basis: 100%;
    }

    .tabs ~ .helpers {
      padding-left: 0.875rem;
    }

    .tabs ~ .name {
      min-height: 2rem;
      margin-left: auto;
    }
  }
</style>
