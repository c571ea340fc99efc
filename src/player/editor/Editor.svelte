<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { Code } from "../../course/course";
  import { theme } from "../theme.svelte";
  import { loadMonacoFor } from "./load-monaco";
  import type { Monaco } from "./monaco/main";
  import type { MonacoStage } from "./monaco/monaco-stage";
  import PlainEditor from "./PlainEditor.svelte";
  import { LAYOUT, type Stage } from "./stage";

  interface Props {
    /** A change from outside, such as Reset, becomes a step that can be undone. */
    text: string;
    onChange?(text: string): void;
    /** The file as the lesson ships it. One editor shows one file all its life. */
    code: Omit<Code, "html"> & { html?: string };
    /** The sandbox's files by name, for the types of imports. */
    files: Record<string, string>;
    label: string;
    readOnly?: boolean;
    /** The line that the inspector points at. */
    activeLine?: number;
    errorLine?: number;
  }

  let {
    text,
    onChange,
    code,
    files,
    label,
    readOnly = false,
    activeLine,
    errorLine,
  }: Props = $props();

  const hintId = $props.id();
  let box: HTMLElement;
  let plain = $state<PlainEditor>();
  let monacoBox: HTMLElement;
  let monaco = $state.raw<Monaco>();
  let rich = $state.raw<MonacoStage>();
  const stage: Stage | undefined = $derived(rich ?? plain);

  const wanted = $derived(text.replace(/\r\n?/g, "\n"));
  /** What the stage holds. */
  let shown = $state(untrack(() => wanted));
  const lineCount = $derived(shown.split("\n").length);
  let replacing = false;
  /** The text area's undo history cannot be read, so Monaco is handed these milestones instead. */
  const history = [untrack(() => shown)];

  /** Tab indents only once the learner works here, so that tabbing through the page passes by. */
  let tabIndents = $state(false);

  function edited(next: string): void {
    if (replacing || next === shown) return;
    shown = next;
    onChange?.(next);
  }

  $effect(() => {
    const next = wanted;
    untrack(() => {
      if (next === shown) return;
      if (!rich) history.push(shown, next);
      shown = next;
      replacing = true;
      stage?.replace(next);
      replacing = false;
    });
  });

  $effect(() => {
    if (activeLine) stage?.scrollTo(activeLine);
  });

  $effect(() => rich?.mark({ active: activeLine, error: errorLine }));
  $effect(() => monaco?.setTheme(theme.dark));

  function takeOver(loaded: Monaco): void {
    const view = plain!.view();
    monaco = loaded;
    rich = loaded.createStage(
      monacoBox,
      { name: code.name, files: () => files },
      { history: [...history, shown], view, label, readOnly, onChange: edited },
    );
    if (!readOnly) monacoBox.querySelector("textarea")?.setAttribute("aria-describedby", hintId);
    if (view.focused) rich.focus();
  }

  onMount(() => {
    const cancel = loadMonacoFor(box, takeOver);
    return () => {
      cancel();
      rich?.dispose();
    };
  });

  /** Brings a line into view and puts the caret there. */
  export function reveal(line: number): void {
    stage?.scrollTo(line);
    box.scrollIntoView({ block: "nearest" });
    stage?.focus(line);
  }

  export function focus(): void {
    stage?.focus();
  }

  function onkeydowncapture(event: KeyboardEvent): void {
    if (event.key === "Tab") {
      if (!tabIndents || readOnly) event.stopPropagation();
    } else if (event.key !== "Shift") {
      tabIndents = event.key !== "Escape";
    }
  }

  function onfocusout({ relatedTarget }: FocusEvent): void {
    // The window's own loss of focus, and a move within the editor, are no way out.
    if (document.hasFocus() && !box.contains(relatedTarget as Node)) tabIndents = false;
  }
</script>

<div
  class="editor"
  role="presentation"
  translate="no"
  dir="ltr"
  bind:this={box}
  style:--lines={lineCount}
  style:--gutter-gap="{LAYOUT.gutterGap}px"
  style:--top="{LAYOUT.top}px"
  style:--bottom="{LAYOUT.bottom}px"
  {onkeydowncapture}
  onpointerupcapture={() => (tabIndents = true)}
  onfocusoutcapture={onfocusout}
>
  <div class="monaco" bind:this={monacoBox}></div>
  {#if !rich}
    <PlainEditor
      bind:this={plain}
      text={shown}
      html={shown === code.text ? code.html : undefined}
      describedBy={readOnly ? undefined : hintId}
      onChange={edited}
      {label}
      {readOnly}
      {activeLine}
      {errorLine}
    />
  {/if}
  {#if !readOnly}
    <p class={["hint", { shown: tabIndents }]} id={hintId} translate="yes">
      Esc, then Tab, leaves the editor
    </p>
  {/if}
</div>

<style>
  .editor {
    position: relative;
    height: calc(var(--lines) * var(--code-line) + var(--top) + var(--bottom));
    max-height: max(12rem, 100svh - 13rem);
    background: var(--code-bg);
    font: var(--code-size) / var(--code-line) var(--font-code);
    font-variant-ligatures: none;
    scroll-margin-block: calc(var(--header-height) + 3rem) 1rem;
  }

  /* iOS zooms the page in on any field with smaller text. */
  @supports (-webkit-touch-callout: none) {
    .editor {
      --code-size: 16px;
      --code-line: 24px;
    }
  }

  .monaco {
    position: absolute;
    inset: 0;
  }

  .editor:focus-within::after {
    content: "";
    position: absolute;
    inset: 0;
    z-index: 2;
    border: 1px solid var(--accent);
    pointer-events: none;
  }

  .hint {
    position: absolute;
    right: 14px;
    top: 1px;
    z-index: 2;
    display: none;
    margin: 0;
    padding: 0 4px;
    background: var(--code-bg);
    color: var(--text-soft);
    font: 11px / 12px var(--font);
    pointer-events: none;
  }

  @media (hover: hover) {
    .editor:focus-within .hint.shown {
      display: block;
    }
  }

  /* Both stages mark lines with these classes. */
  .editor :global(.active-line) {
    background: var(--accent-soft);
  }

  .editor :global(.error-line) {
    background: var(--error-soft);
  }

  .editor :global(:is(.active-gutter, .error-gutter)::before) {
    content: "▸" / "";
    position: absolute;
    left: 4px;
    color: var(--accent);
  }

  .editor :global(.error-gutter::before) {
    content: "✕" / "";
    color: var(--error);
  }
</style>
