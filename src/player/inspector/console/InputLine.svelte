<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import type { Recording } from "../recording.svelte";

  interface Props {
    recording: Recording;
    /** Called where the line goes away while it has the focus, which must then go somewhere. */
    onGone(): void;
  }

  const { recording, onGone }: Props = $props();

  let focused = false;
  let field: HTMLInputElement;
  let text = $state("");
  const sent: string[] = [];
  let recalled = 0;

  onMount(() => field.focus());
  onDestroy(() => {
    if (focused) onGone();
  });

  function send(line: string) {
    recording.answer({ line });
    recording.cursor = undefined;
    if (line) sent.push(line);
    recalled = sent.length;
    text = "";
  }

  function end() {
    if (text) send(text);
    recording.answer("end");
  }

  function recall(by: number) {
    const next = recalled + by;
    if (next < 0 || next > sent.length) return;
    text = sent[(recalled = next)] ?? "";
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const key = (event.ctrlKey ? "^" : "") + event.key.toLowerCase();
    const copying = field.selectionStart !== field.selectionEnd;
    if (key === "^d") end();
    else if (key === "^c" && !copying) recording.answer("interrupt");
    else if (key === "arrowup") recall(-1);
    else if (key === "arrowdown") recall(1);
    else return;
    event.preventDefault();
  }

  /** A field holds one line, so pasted lines are sent one by one, as a terminal sends them. */
  function onpaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!pasted.includes("\n")) return;
    event.preventDefault();
    const whole = text.slice(0, field.selectionStart!) + pasted + text.slice(field.selectionEnd!);
    const lines = whole.split(/\r?\n/);
    const rest = lines.pop()!;
    lines.forEach(send);
    text = rest;
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    send(text);
    field.focus();
  }
</script>

<form
  {onsubmit}
  onfocusin={() => (focused = true)}
  onfocusout={() => (focused = !!recording.outcome)}
>
  <input
    bind:this={field}
    bind:value={text}
    aria-label="Program input"
    placeholder="Type a line, then Enter"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    enterkeyhint="send"
    {onkeydown}
    {onpaste}
  />
  <button class="primary">Send</button>
  <div class="keys">
    <button type="button" class="quiet" onclick={end}>End input <kbd>Ctrl-D</kbd></button>
    <button type="button" class="quiet" onclick={() => recording.answer("interrupt")}>
      Interrupt <kbd>Ctrl-C</kbd>
    </button>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.25rem 0.375rem;
    padding: 0.375rem 0.75rem 0.25rem;
  }

  input {
    font-family: var(--font-code);
    font-size: var(--code-size);
    outline-offset: -1px;
  }

  .keys {
    display: flex;
    grid-column: 1 / -1;
    margin-left: -0.5rem;
  }

  .keys button {
    min-height: 1.625rem;
    padding: 0 0.5rem;
    font-size: 0.75rem;
  }

  kbd {
    padding: 0 0.3em;
    border: 1px solid var(--border);
    border-radius: 4px;
    font-size: 0.6875rem;
  }

  @media (pointer: coarse) {
    /* iOS zooms the page in on a smaller field. */
    input {
      font-size: 16px;
    }

    .keys button {
      min-height: 2.5rem;
    }

    kbd {
      display: none;
    }
  }
</style>
