<!-- @component Always inside its sandbox, so that Tab reaches it next, even when it shows beside the prose. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { SourceLine } from "../../trace/events";
  import Inspector from "../inspector/Inspector.svelte";
  import { getSchool } from "../school.svelte";
  import { hrefOf } from "../shell/router.svelte";
  import { bringIntoView } from "./bring-into-view";
  import type { Exhibit } from "./workbench.svelte";

  interface Props {
    name: string;
    exhibit: Exhibit;
    beside: boolean;
    models: unknown;
    onSource(line: SourceLine): void;
  }

  const { name, exhibit, beside, models, onSource }: Props = $props();

  const school = getSchool();
  const lessonLink = (slug: string) => school.lesson(slug) && hrefOf(slug);
  const recording = $derived(exhibit.recording);
  let title: HTMLElement;

  $effect(() => {
    if (recording && untrack(() => !beside && school.inspected?.exhibit === exhibit))
      bringIntoView(title);
  });
</script>

<div class={["pane", beside ? "beside-prose" : "part"]} role="group" aria-label="Inspector">
  <p bind:this={title} title={exhibit.title}><strong>{name}</strong> {exhibit.title}</p>
  <div class="views">
    <Inspector {recording} {onSource} {lessonLink} {models} />
  </div>
</div>

<style>
  .pane {
    z-index: 5;
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    background: var(--bg);
  }

  .part {
    height: clamp(17rem, 76svh, 34rem);
  }

  p {
    margin: 0;
    padding: 0.5rem 0.875rem;
    overflow: hidden;
    border-bottom: 1px solid var(--border);
    background: var(--bg-soft);
    color: var(--text-soft);
    font-size: var(--text-small);
    text-overflow: ellipsis;
    white-space: nowrap;
    scroll-margin-bottom: min(10rem, 35svh);
  }

  strong {
    margin-right: 0.375rem;
    color: var(--text);
    font-weight: 600;
  }
</style>
