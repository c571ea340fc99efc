<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
    hint?: string;
    problem?: string;
    secret?: boolean;
  }

  let { label, value = $bindable(), hint, problem, secret, ...attributes }: Props = $props();
  const id = $props.id();
</script>

<!-- A secret is not a password field, which browsers and their extensions offer to store. -->
<div class="field">
  <label for={id}>{label}</label>
  <input
    {id}
    bind:value
    class={{ secret }}
    autocomplete="off"
    autocapitalize="off"
    autocorrect="off"
    spellcheck="false"
    aria-invalid={Boolean(problem)}
    aria-describedby="{id}-note"
    {...attributes}
  />
  <p id="{id}-note" class={{ problem }}>{problem ?? hint}</p>
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.25rem;
  }

  label {
    font-weight: 600;
  }

  input {
    font-family: var(--font-code);
  }

  .secret:not(:placeholder-shown) {
    -webkit-text-security: disc;
  }

  [aria-invalid="true"] {
    border-color: var(--error);
  }

  p {
    margin: 0;
    color: var(--text-soft);
    font-size: var(--text-small);
  }

  .problem {
    color: var(--error);
    font-weight: 500;
  }
</style>
