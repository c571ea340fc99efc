<!-- @component Asks before a step that cannot be undone. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Modal from "../shell/Modal.svelte";

  interface Props {
    title: string;
    action: string;
    children: Snippet;
    onconfirm(): void;
    onclose(): void;
  }

  const { title, action, children, onconfirm, onclose }: Props = $props();
</script>

<Modal {title} {onclose}>
  <form method="dialog" onsubmit={onconfirm}>
    {@render children()}
    <div>
      <button class="primary">{action}</button>
      <button type="button" onclick={(event) => event.currentTarget.closest("dialog")?.close()}>
        Cancel
      </button>
    </div>
  </form>
</Modal>

<style>
  form {
    display: grid;
    gap: 1rem;
    padding: 1rem;
    font-size: 0.9375rem;
    overflow-wrap: anywhere;
  }

  form > :global(p) {
    margin: 0;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }
</style>
