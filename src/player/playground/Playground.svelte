<script lang="ts">
  import Notice from "../Notice.svelte";
  import Column from "../shell/Column.svelte";
  import Bench from "./Bench.svelte";
  import { unpackLink } from "./link";

  const { rest }: { rest: string } = $props();

  const link = $derived.by(() => {
    try {
      return { shared: rest ? unpackLink(rest) : undefined };
    } catch (error) {
      return { problem: (error as Error).message };
    }
  });
</script>

<Column title="Playground" inspector>
  <div class="playground" lang="en">
    <p>Write any harness, choose what goes wrong on the network, and watch how it copes.</p>
    {#if link.problem}
      <Notice tone="warning">{link.problem} Below is your own playground.</Notice>
    {/if}
    {#key link}<Bench shared={link.shared} />{/key}
  </div>
</Column>

<style>
  .playground {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
  }

  p {
    margin: -0.75rem 0 0.25rem;
    color: var(--text-soft);
  }

  .playground > :global(.notice) {
    border-radius: var(--radius);
  }

  /* On a laptop, the controls and Run are then in sight together. */
  @media (min-width: 72rem) {
    .playground :global(.editor) {
      max-height: max(14rem, 100svh - 27rem);
    }
  }
</style>
