<script lang="ts">
  import { onMount, tick, untrack } from "svelte";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";
  import Column from "../shell/Column.svelte";
  import { heedOtherTabs } from "./every-tab";
  import Field from "./Field.svelte";
  import { liveMode } from "./live-mode.svelte";
  import { findRelay } from "./relay";
  import ServerFields from "./ServerFields.svelte";
  import { form } from "./settings-form.svelte";
  import { type Diagnosis, testConnection } from "./test-connection";

  const school = getSchool();
  const { settings, problems } = $derived(form.read());
  const on = $derived(liveMode.settings);
  let fields: HTMLElement;
  let submitted = $state(false);
  let diagnosis = $state.raw<Diagnosis | "testing">();
  let testing: AbortController | undefined;
  const shown = $derived(submitted || on ? problems : {});

  onMount(heedOtherTabs);
  onMount(() => void findRelay().then((relay) => relay && form.offer(relay)));

  // While it is on, an edit counts at once; and a test's result is of the settings that it tested.
  $effect(() => {
    const edited = settings;
    untrack(() => edited && on && liveMode.turnOn(edited));
    diagnosis = undefined;
    return () => testing?.abort();
  });

  /** Gives the settings, or else shows what is wrong with them. */
  function submit() {
    submitted = !settings;
    void tick().then(() => fields.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
    return settings;
  }

  async function test() {
    const provider = diagnosis !== "testing" && submit()?.provider;
    if (!provider) return;
    const { signal } = (testing = new AbortController());
    diagnosis = "testing";
    const result = await testConnection({ ...provider, key: liveMode.key }, signal);
    if (!signal.aborted) diagnosis = result;
  }

  function toggle() {
    if (on) liveMode.turnOff();
    else if (submit()) liveMode.turnOn(settings!);
    else return;
    school.announce(`Live mode is ${on ? "on" : "off"}.`);
  }
</script>

<div lang="en">
  <Column title="Settings">
    <h2>Live mode</h2>
    <p class="lead">
      With live mode on, Run sends a program's model calls to a real model, which may cost money.
      The code stays the same and never sees your key. Checks stay simulated, and nothing in the
      course needs this.
    </p>

    <div class="fields" bind:this={fields}>
      <ServerFields problems={shown} />
      <div class="caps">
        <Field
          label="Most requests in a run"
          inputmode="numeric"
          hint="A run stops at either cap."
          problem={shown.requests}
          bind:value={form.requests}
        />
        <Field
          label="Most tokens in a run"
          inputmode="numeric"
          hint="Input and output together."
          problem={shown.tokens}
          bind:value={form.tokens}
        />
      </div>

      <div class="actions">
        <button aria-disabled={diagnosis === "testing"} onclick={test}>Test the connection</button>
        <button class={{ primary: !on }} onclick={toggle}>
          Turn live mode {on ? "off" : "on"}
        </button>
        <span>
          {on
            ? `On: Run calls ${on.provider.model} at ${on.name}.`
            : "Off: everything is simulated."}
        </span>
      </div>

      <div role="status" aria-label="Connection test">
        {#if diagnosis === "testing"}
          <p class="result">Asking the model for a word…</p>
        {:else if diagnosis}
          <div
            class={["result", diagnosis.ok ? "ok" : "failed"]}
            {@attach (box) => box.scrollIntoView({ block: "nearest" })}
          >
            <b><Icon name={diagnosis.ok ? "circle-check" : "circle-cross"} />{diagnosis.title}</b>
            <p>{diagnosis.advice}</p>
            {#if diagnosis.said}<p>The server said: <samp>{diagnosis.said}</samp></p>{/if}
          </div>
        {/if}
      </div>
    </div>
  </Column>
</div>

<style>
  h2 {
    margin: 0 0 0.5rem;
    font-size: 1.375rem;
    font-weight: 650;
  }

  .lead {
    margin: 0 0 1.25rem;
    line-height: 1.65;
  }

  .fields,
  .caps {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1rem;
    font-size: var(--text-ui);
    overflow-wrap: anywhere;
  }

  .caps {
    grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
  }

  .result {
    display: grid;
    gap: 0.25rem;
    margin: 0;
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius);
    background: var(--bg-soft);
  }

  .result p {
    margin: 0;
  }

  b {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .ok {
    background: var(--ok-soft);
  }

  .ok b {
    color: var(--ok);
  }

  .failed {
    background: var(--error-soft);
  }

  .failed b {
    color: var(--error);
  }
</style>
