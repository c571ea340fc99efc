<script lang="ts">
  import Icon from "../Icon.svelte";
  import { FAULTS, MOST_FAULTS, type Conditions, type FaultName } from "./conditions";
  import NumberField from "./NumberField.svelte";

  interface Props {
    conditions: Conditions;
    onChange(conditions: Conditions): void;
  }

  const { conditions, onChange }: Props = $props();
  let chosen = $state<FaultName>("429");
  let picker: HTMLSelectElement;

  const change = (part: Partial<Conditions>) => onChange({ ...conditions, ...part });

  function remove(index: number) {
    change({ faults: conditions.faults.toSpliced(index, 1) });
    picker.focus();
  }
</script>

{#snippet number(name: "delayMs" | "requests" | "perSeconds" | "seed", label: string, none = "")}
  <NumberField
    {name}
    {label}
    {none}
    value={conditions[name]}
    onValue={(value) => change({ [name]: value })}
  />
{/snippet}

<section aria-label="Network conditions">
  <fieldset>
    <legend>Faults <span>one for each next request</span></legend>
    <div>
      <select aria-label="Fault" bind:value={chosen} bind:this={picker}>
        {#each Object.entries(FAULTS) as [name, { label }] (name)}
          <option value={name}>{label}</option>
        {/each}
      </select>
      <button
        disabled={conditions.faults.length >= MOST_FAULTS}
        onclick={() => change({ faults: [...conditions.faults, chosen] })}
      >
        Add fault
      </button>
      {#if conditions.faults.length > 0}
        <ol aria-label="Queued faults">
          {#each conditions.faults as name, index (index)}
            {const { label } = $derived(FAULTS[name])}
            <li>
              <b>{index + 1}</b>
              {label}
              <button
                class="quiet icon"
                aria-label="Remove fault {index + 1}: {label}"
                onclick={() => remove(index)}
              >
                <Icon name="cross" size={12} />
              </button>
            </li>
          {/each}
        </ol>
      {/if}
    </div>
  </fieldset>
  <div class="settings">
    <fieldset>
      <legend>Delay</legend>
      <div>{@render number("delayMs", "Delay in ms", "none")} ms</div>
    </fieldset>
    <fieldset>
      <legend>Rate limit</legend>
      <div>
        {@render number("requests", "Rate limit in requests", "none")} per
        {@render number("perSeconds", "Rate limit window in seconds")} s
      </div>
    </fieldset>
    <fieldset>
      <legend>Seed</legend>
      <div>{@render number("seed", "Seed")}</div>
    </fieldset>
    <fieldset class="grow">
      <legend>Only for URLs with</legend>
      <input
        aria-label="Only for URLs with"
        placeholder="any URL"
        spellcheck="false"
        autocapitalize="off"
        value={conditions.match}
        oninput={(event) => change({ match: event.currentTarget.value })}
      />
    </fieldset>
  </div>
</section>

<style>
  section,
  .settings {
    display: flex;
    flex-wrap: wrap;
    gap: 0.625rem 1.25rem;
  }

  section {
    padding: 0.75rem 0.875rem 0.875rem;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-soft);
    font-size: var(--text-ui);
  }

  .settings {
    width: 100%;
  }

  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  .grow {
    flex: 1 1 7.5rem;
  }

  .grow input {
    width: 0;
    min-width: 100%;
  }

  legend {
    padding: 0 0 0.25rem;
    font-size: var(--text-small);
    font-weight: 600;
  }

  legend span {
    margin-left: 0.25em;
    color: var(--text-soft);
    font-weight: 400;
  }

  fieldset > div,
  ol {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }

  ol {
    margin: 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0 0.125rem 0 0.3125rem;
    border-radius: 1rem;
    background: var(--warn-soft);
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--warn) 30%, transparent);
    color: var(--warn);
    font-size: var(--text-small);
  }

  li b {
    min-width: 1.125rem;
    border-radius: 1rem;
    background: var(--warn);
    color: var(--warn-soft);
    font-size: 0.6875rem;
    line-height: 1.125rem;
    text-align: center;
  }

  li button {
    width: 1.75rem;
    min-height: 1.75rem;
    border-radius: 1rem;
    color: inherit;
  }
</style>
