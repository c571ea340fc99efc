<script lang="ts">
  import { untrack } from "svelte";
  import { highlight } from "./highlight";
  import Spans from "./Spans.svelte";
  import { INDENT, type View } from "./stage";

  interface Props {
    text: string;
    /** The build's highlighting, where it still fits the text. */
    html?: string;
    label: string;
    describedBy?: string;
    readOnly: boolean;
    activeLine?: number;
    errorLine?: number;
    onChange(text: string): void;
  }

  let { text, html, label, describedBy, readOnly, activeLine, errorLine, onChange }: Props =
    $props();

  /** Past this, a span for each token would slow typing down. */
  const MOST_HIGHLIGHTED = 30_000;

  let scroller: HTMLElement;
  let area: HTMLTextAreaElement;
  const lines = $derived(text.split("\n"));

  /** Unlike setting `value`, this command keeps the browser's undo history. */
  const insert = (inserted: string) => document.execCommand("insertText", false, inserted);

  export function replace(next: string): void {
    const focused = document.activeElement;
    // The command needs the focus for a moment, which must not bring up a touch keyboard.
    area.inputMode = "none";
    area.focus({ preventScroll: true });
    if (document.activeElement === area && !readOnly) {
      area.select();
      insert(next);
    }
    if (area.value !== next) area.value = next;
    area.setSelectionRange(0, 0);
    if (focused !== area) area.blur();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    area.inputMode = "";
  }

  export function focus(line?: number): void {
    if (line) {
      const offset = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
      area.setSelectionRange(offset, offset);
    }
    area.focus({ preventScroll: true });
  }

  export function scrollTo(line: number): void {
    const height = parseFloat(getComputedStyle(area).lineHeight);
    const top = (line - 1) * height - scroller.scrollTop;
    const room = scroller.clientHeight - 2 * height;
    if (top < 0 || top > room) scroller.scrollTop += top - room / 2;
  }

  export function view(): View {
    const { selectionStart: start, selectionEnd: end } = area;
    const [anchor, head] = area.selectionDirection === "backward" ? [end, start] : [start, end];
    const { scrollTop, scrollLeft } = scroller;
    return { anchor, head, scrollTop, scrollLeft, focused: document.activeElement === area };
  }

  const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

  function shiftLines(outwards: boolean): void {
    const { value, selectionStart, selectionEnd } = area;
    const start = lineStart();
    const indentAtCaret = /^ */.exec(value.slice(start))![0].length;
    const block = value.slice(start, Math.max(selectionEnd, start + indentAtCaret));
    const shifted = outwards ? block.replace(/^ {1,2}/gm, "") : block.replace(/^(?=.)/gm, INDENT);
    if (shifted === block) return;
    area.setSelectionRange(start, start + block.length);
    insert(shifted);
    const end = Math.max(start, selectionEnd + shifted.length - block.length);
    area.setSelectionRange(selectionStart === selectionEnd ? end : start, end);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (readOnly || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Tab") {
      if (event.shiftKey || area.selectionStart < area.selectionEnd) shiftLines(event.shiftKey);
      else insert(INDENT);
    } else if (event.key === "Enter") {
      const before = area.value.slice(lineStart(), area.selectionStart);
      insert(`\n${/^\s*/.exec(before)![0]}${/[{[(]$/.test(before) ? INDENT : ""}`);
    } else return;
    event.preventDefault();
  }

  // The text area holds its own value: writing to it on each change would end its undo history.
  function fill(element: HTMLTextAreaElement): void {
    element.value = untrack(() => text);
    element.setSelectionRange(0, 0);
  }
</script>

<div class="scroller" tabindex="-1" bind:this={scroller}>
  <div class="sheet">
    {#each Object.entries({ active: activeLine, error: errorLine }) as [kind, line] (kind)}
      {#if line && line <= lines.length}
        <div class="mark {kind}-line" style:--line={line}></div>
      {/if}
    {/each}
    <div class="gutter" aria-hidden="true">
      {#each { length: lines.length }, index (index)}
        <div
          class={{
            "active-gutter": index + 1 === activeLine,
            "error-gutter": index + 1 === errorLine,
          }}
        >
          {index + 1}
        </div>
      {/each}
    </div>
    <div class="code">
      {#if html !== undefined}
        <!-- eslint-disable-next-line svelte/no-at-html-tags -- escaped by the build -->
        <pre aria-hidden="true"><code>{@html html}</code></pre>
      {:else if text.length > MOST_HIGHLIGHTED}
        <pre aria-hidden="true">{text}</pre>
      {:else}
        <pre aria-hidden="true">{#each highlight(text) as spans, index (index)}<div><Spans
                {spans}
              /></div>{/each}</pre>
      {/if}
      <textarea
        bind:this={area}
        {@attach fill}
        aria-label={label}
        aria-describedby={describedBy}
        readonly={readOnly}
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        {...{ autocorrect: "off" }}
        oninput={() => onChange(area.value)}
        {onkeydown}></textarea>
    </div>
  </div>
</div>

<style>
  .scroller {
    position: absolute;
    inset: 0;
    overflow: auto;
    scrollbar-width: thin;
    scroll-padding-left: calc(4ch + var(--gutter-gap));
  }

  .sheet {
    position: relative;
    display: flex;
    width: max-content;
    min-width: 100%;
    min-height: 100%;
  }

  .mark {
    position: absolute;
    inset: calc(var(--top) + (var(--line) - 1) * var(--code-line)) 0 auto;
    height: var(--code-line);
  }

  .gutter {
    position: sticky;
    left: 0;
    z-index: 1;
    flex: none;
    padding-top: var(--top);
    background: var(--code-bg);
    color: var(--text-soft);
    text-align: right;
    user-select: none;
  }

  .gutter div {
    position: relative;
    box-sizing: content-box;
    min-width: 4ch;
    min-width: round(4ch, 1px);
    padding-right: var(--gutter-gap);
  }

  .code {
    position: relative;
    flex: 1;
  }

  .code pre,
  .code code,
  textarea {
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: none;
    font: inherit;
    white-space: pre;
    tab-size: 2;
  }

  .code pre,
  textarea {
    padding: var(--top) 3ch 0 0;
    overflow: hidden;
  }

  pre div {
    height: var(--code-line);
  }

  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline: none;
    color: transparent;
    caret-color: var(--text);
    resize: none;
  }

  textarea::selection {
    background: color-mix(in srgb, var(--accent) 25%, transparent);
  }

  @media (forced-colors: active) {
    pre {
      visibility: hidden;
    }
  }
</style>
