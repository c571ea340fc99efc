<!--
  A list of any length whose rows may wrap. Rows are drawn a page at a time, near the viewport only;
  a short list is drawn whole, so that selecting and find-in-page work as usual.
-->
<script lang="ts" generics="Item">
  import { tick, untrack, type Snippet } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";

  type Block = "start" | "nearest" | "end";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    items: readonly Item[];
    row: Snippet<[item: Item, index: number]>;
    /** A guess in pixels, used until a row has been drawn. */
    rowHeight: number;
    /** The row to bring into view whenever this changes. */
    reveal?: { index: number; block?: Block };
    /** Keeps the end in view as rows arrive, unless the reader has scrolled away from it. */
    follow?: boolean;
  }

  const { items, row, rowHeight, reveal, follow = false, ...attributes }: Props = $props();

  const PAGE = 12;
  const MOST_PAGES_DRAWN_WHOLE = 10;
  const MARGIN = 300;

  let scroller: HTMLDivElement;
  let near = $state.raw({ first: 0, last: 1 });
  let atEnd = true;
  /** Pages drawn for a row that is yet to be scrolled to must not be taken away. */
  let jumps = 0;
  const heights: number[] = [];

  const pageCount = $derived(Math.ceil(items.length / PAGE));
  const whole = $derived(pageCount <= MOST_PAGES_DRAWN_WHOLE);
  const last = $derived(whole ? pageCount - 1 : Math.min(near.last, pageCount - 1));
  const first = $derived(whole ? 0 : Math.min(near.first, last));
  const pages = $derived(Array.from({ length: last - first + 1 }, (_, i) => first + i));

  function heightOf(from: number, to: number): number {
    let sum = 0;
    for (let page = from; page < to; page++) sum += heights[page] ?? PAGE * rowHeight;
    return sum;
  }

  function pageAt(offset: number): number {
    let page = 0;
    while (page < pageCount - 1 && (offset -= heightOf(page, page + 1)) > 0) page++;
    return page;
  }

  const drawn = (page: number) => scroller?.querySelector(`[data-page="${page}"]`);

  function drawNearViewport() {
    if (whole || jumps > 0 || !scroller) return;
    for (const page of pages) heights[page] = drawn(page)?.getBoundingClientRect().height ?? 0;
    const { scrollTop, clientHeight } = scroller;
    near = { first: pageAt(scrollTop - MARGIN), last: pageAt(scrollTop + clientHeight + MARGIN) };
  }

  function onscroll() {
    atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < rowHeight;
    drawNearViewport();
  }

  /** Sets `scrollTop` itself: `scrollIntoView` would move the lesson's page as well. */
  async function bringIntoView(index: number, block: Block) {
    const page = Math.floor(index / PAGE);
    if (page < first || page > last) near = { first: Math.max(0, page - 1), last: page + 1 };
    jumps++;
    await tick();
    jumps--;
    const target = drawn(page)?.children[index % PAGE]?.getBoundingClientRect();
    if (!target) return;
    const view = scroller.getBoundingClientRect();
    const toTop = target.top - view.top;
    const toBottom = target.bottom - view.bottom;
    if (block === "end") scroller.scrollTop = scroller.scrollHeight;
    else if (block === "start") scroller.scrollTop += toTop;
    else if (toTop < 0)
      scroller.scrollTop += Math.max(Math.min(toTop, toBottom), toTop - rowHeight);
    else if (toBottom > 0) scroller.scrollTop += Math.min(toTop, toBottom + rowHeight);
    drawNearViewport();
  }

  export function followAgain() {
    atEnd = true;
    keepUp();
  }

  function keepUp() {
    if (follow && atEnd && !reveal) void bringIntoView(items.length - 1, "end");
    else drawNearViewport();
  }

  $effect(() => {
    if (!reveal) return;
    const { index, block = "nearest" } = reveal;
    untrack(() => void bringIntoView(index, block));
  });

  $effect(() => {
    void items;
    untrack(keepUp);
  });

  $effect(() => {
    const observer = new ResizeObserver(keepUp);
    observer.observe(scroller);
    return () => observer.disconnect();
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div class="list" tabindex="0" bind:this={scroller} {onscroll} {...attributes}>
  <div class="gap" style:height="{heightOf(0, first)}px"></div>
  {#each pages as page (page)}
    <div data-page={page}>
      {#each items.slice(page * PAGE, (page + 1) * PAGE) as item, i (i)}
        {@render row(item, page * PAGE + i)}
      {/each}
    </div>
  {/each}
  <div class="gap" style:height="{heightOf(last + 1, pageCount)}px"></div>
</div>

<style>
  .list {
    position: relative;
    flex: 0 1 auto;
    min-height: 0;
    overflow: hidden auto;
    outline-offset: -2px;
    scrollbar-width: thin;
  }

  .gap {
    overflow-anchor: none;
  }

  [data-page] {
    display: flow-root;
  }
</style>
