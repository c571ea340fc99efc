<script lang="ts">
  import CopyButton from "../inspector/CopyButton.svelte";
  import { alignLines } from "./diff-rows";
  import Spans from "./Spans.svelte";

  interface Props {
    mine: string;
    solution: string;
    mineLabel?: string;
    solutionLabel?: string;
  }

  let { mine, solution, mineLabel = "Your code", solutionLabel = "Solution" }: Props = $props();

  const sides = $derived([
    { side: "mine", title: mineLabel, sign: "−" },
    { side: "solution", title: solutionLabel, sign: "+" },
  ] as const);
  const columns = $derived(alignLines(mine, solution));
</script>

<div class="diff">
  <div class="sides" style:--rows={columns.mine.length + 1}>
    {#each sides as { side, title, sign } (side)}
      <div class="side {side}" role="group" aria-label={title}>
        <div class="title">
          <strong>{title}</strong>
          <span class="key">{sign} only here</span>
          {#if side === "solution"}
            <CopyButton class="quiet" label="Copy" text={() => solution} />
          {/if}
        </div>
        {#each columns[side] as line, index (index)}
          {#if line}
            <div
              class={["line", { changed: line.changed }]}
              data-number={line.number}
              translate="no"
              dir="ltr"
            >
              <span
                class="sign"
                data-sign={line.changed ? sign : undefined}
                role={line.changed ? "img" : undefined}
                aria-label={line.changed ? "only here" : undefined}
              ></span>
              <code style:--indent={/^\s*/.exec(line.spans[0]?.text ?? "")![0].length}>
                <Spans spans={line.spans} />{#if line.spans.length === 0}<br />{/if}
              </code>
            </div>
          {:else}
            <div class="gap"></div>
          {/if}
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .diff {
    container-type: inline-size;
    background: var(--code-bg);
  }

  .title {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    min-height: 2.25rem;
    padding: 0 0.25rem 0 0.75rem;
    border-bottom: 1px solid var(--border);
    background: var(--bg-soft);
    font-size: var(--text-small);
    line-height: 1.2;
    user-select: none;
  }

  .title strong {
    white-space: nowrap;
  }

  .key {
    flex: 1;
    color: var(--text-soft);
  }

  .line {
    position: relative;
    padding: 0 0.25rem 0 6ch;
    font: 12px / 18px var(--font-code);
  }

  /* Numbers and signs are generated content, so that a selection copies only the code. */
  .line::before,
  .sign {
    position: absolute;
    left: 0;
    color: var(--text-soft);
  }

  .line::before {
    content: attr(data-number) / "";
    width: 3.25ch;
    text-align: right;
  }

  .sign {
    left: 4ch;
  }

  .sign::before {
    content: attr(data-sign);
  }

  .line code {
    display: block;
    padding: 0;
    border: 0;
    background: none;
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
  }

  /* A wrapped line hangs under its own indentation. */
  .line code {
    --hang: min((var(--indent) + 2) * 1ch, 40%);
    padding-left: var(--hang);
    text-indent: calc(-1 * var(--hang));
  }

  .mine .changed {
    background: var(--error-soft);
  }

  .solution .changed {
    background: var(--ok-soft);
  }

  .solution {
    border-top: 1px solid var(--border);
  }

  @container (min-width: 560px) {
    .sides {
      display: grid;
      grid-template: repeat(var(--rows), auto) / repeat(2, minmax(0, 1fr));
    }

    /* Each side is one element, so a selection stays within it; the subgrid keeps rows level. */
    .side {
      display: grid;
      grid-row: 1 / -1;
      grid-template: subgrid / minmax(0, 1fr);
    }

    .solution {
      border-top: 0;
      border-left: 1px solid var(--border);
    }

    .gap {
      background: var(--bg-soft);
    }
  }
</style>
