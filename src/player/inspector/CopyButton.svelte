<script lang="ts">
  import Icon from "../Icon.svelte";

  interface Props {
    label: string;
    /** An error that this throws is shown to the reader. */
    text(): string;
    class?: string;
  }

  const { label, text, class: look }: Props = $props();

  let said = $state("");
  let timer: ReturnType<typeof setTimeout>;

  /** A classroom's plain-http address has no clipboard API, but the copy command still works. */
  function copyByCommand(value: string): boolean {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", value);
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    window.removeEventListener("copy", fill, true);
    return copied;
  }

  async function copy() {
    clearTimeout(timer);
    try {
      const value = text();
      const written = navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      const copied = (written && (await written)) || copyByCommand(value);
      said = copied ? "Copied" : "The browser refused to copy.";
    } catch (error) {
      said = (error as Error).message;
    }
    timer = setTimeout(() => (said = ""), said === "Copied" ? 2000 : 8000);
  }
</script>

<button class={look} onclick={copy}>
  <Icon name={said === "Copied" ? "check" : "copy"} size={14} />
  {said && said !== "Copied" ? said : label}
</button>
<span class="visually-hidden" aria-live="polite">{said}</span>
