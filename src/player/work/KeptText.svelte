<script lang="ts">
  import CopyButton from "../inspector/CopyButton.svelte";

  const { title, note, text }: { title: string; note?: string; text: string } = $props();
</script>

<details>
  <summary>{title} <small>{note}</small></summary>
  <pre translate="no">{text}</pre>
  <div><CopyButton label="Copy" text={() => text} /></div>
</details>

<style>
  details {
    margin-bottom: 0.375rem;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    font-size: var(--text-ui);
    overflow-wrap: anywhere;
  }

  summary,
  div {
    padding: 0.5rem 0.75rem;
  }

  small {
    margin-left: 0.5rem;
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  pre {
    margin: 0;
    padding: 0.75rem;
    border-block: 1px solid var(--border);
    background: var(--code-bg);
    font-size: var(--code-size);
    line-height: var(--code-line);
    white-space: pre-wrap;
  }
</style>
