<script lang="ts">
  import { isInRange, RANGES } from "./conditions";

  interface Props {
    name: keyof typeof RANGES;
    label: string;
    value: number;
    /** Shown in place of 0. */
    none?: string;
    onValue(value: number): void;
  }

  const { name, label, value, none, onValue }: Props = $props();
  const { min, max } = $derived(RANGES[name]);
  const id = $props.id();
  const shown = $derived(none && value === 0 ? "" : value);
  let wrong = $state(false);

  function oninput({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const blank = none && field.value === "" && !field.validity.badInput;
    const typed = blank ? 0 : field.valueAsNumber;
    wrong = !isInRange(name, typed);
    if (!wrong) onValue(typed);
  }
</script>

<input
  type="number"
  inputmode="numeric"
  aria-label={label}
  aria-invalid={wrong}
  aria-describedby={id}
  placeholder={none}
  value={shown}
  {min}
  {max}
  {oninput}
/>
<span {id} class="wrong" aria-live="polite">
  {#if wrong}Use a whole number from {min} to {max.toLocaleString("en")}. Runs use {value}.{/if}
</span>

<style>
  input {
    width: 5.25rem;
    font-variant-numeric: tabular-nums;
  }

  [aria-invalid="true"] {
    border-color: var(--error);
  }

  .wrong {
    order: 1;
    width: 0;
    min-width: 100%;
    color: var(--error);
    font-size: var(--text-small);
  }

  .wrong:empty {
    position: absolute;
    min-width: 0;
  }
</style>
