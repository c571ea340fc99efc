<!-- @component Which server live mode calls, with what key, for which model. -->
<script lang="ts">
  import { VENDOR_NAMES } from "../../sandbox/live/provider";
  import Field from "./Field.svelte";
  import { liveMode } from "./live-mode.svelte";
  import { type Choice, form, type Problems } from "./settings-form.svelte";

  const { problems }: { problems: Problems } = $props();

  const { choice, api, baseUrl } = $derived(form.server);
  const choices = $derived([
    ...(form.relay ? [["relay", "Classroom relay"]] : []),
    ...Object.entries(VENDOR_NAMES),
    ["compatible", "Compatible server"],
  ] as [Choice, string][]);
  const APIS = [
    ["openai", "Chat Completions and Responses"],
    ["anthropic", "Messages"],
  ] as const;

  /** A key from an earlier visit to this page is not put back into it. */
  let typed = $state(false);
  const secret = $derived(choice === "relay" ? "class code" : "key");
</script>

{#snippet option(group: string, label: string, checked: boolean, onchange: () => void)}
  <label><input type="radio" name={group} {checked} {onchange} />{label}</label>
{/snippet}

<fieldset>
  <legend>Provider</legend>
  {#each choices as [value, label] (value)}
    {@render option("provider", label, choice === value, () =>
      form.changeServer({ choice: value }),
    )}
  {/each}
</fieldset>

{#if choice === "compatible"}
  <Field
    label="Base URL"
    inputmode="url"
    placeholder="http://localhost:11434/v1"
    hint="Ollama, llama.cpp, a classroom relay, or any server that speaks one of these APIs."
    problem={problems.baseUrl}
    bind:value={() => baseUrl, (baseUrl) => form.changeServer({ baseUrl })}
  />
  <fieldset>
    <legend>The API it speaks</legend>
    {#each APIS as [value, label] (value)}
      {@render option("api", label, api === value, () => form.changeServer({ api: value }))}
    {/each}
  </fieldset>
{/if}

<div class="secret">
  <Field
    secret
    label={choice === "relay" ? "Class code" : "API key"}
    placeholder={liveMode.key ? `Your ${secret} is in memory` : ""}
    hint="{choice === 'compatible'
      ? 'For a relay, the class code; a local server may need none. '
      : ''}It is never saved, and is gone when you reload or change the server."
    problem={problems.key}
    bind:value={
      () => (typed ? liveMode.key : ""),
      (text) => {
        typed = true;
        liveMode.turnOff();
        liveMode.key = text.trim();
      }
    }
  />
  <button aria-disabled={!liveMode.key} onclick={() => liveMode.forgetKey()}>Forget it</button>
</div>

<Field
  label="Model"
  readonly={choice === "relay"}
  hint={choice === "relay"
    ? "Your instructor chose it."
    : "Programs find it in HARNESS_MODEL or LLM_MODEL."}
  problem={problems.model}
  bind:value={form.model}
/>

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 0.25rem;
    padding: 0;
    font-weight: 600;
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.25rem;
    padding: 0 0.75rem 0 0.625rem;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    cursor: pointer;
  }

  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  input {
    margin: 0;
  }

  .secret {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 0.375rem;
  }

  /* Level with the field, which is under its label. */
  button {
    margin-top: calc(1.5em + 0.25rem);
  }
</style>
