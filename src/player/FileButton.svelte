<!-- @component A button that asks for files. It takes any kind, since mail and LMSs rename them. -->
<script lang="ts">
  import Icon from "./Icon.svelte";

  interface Props {
    label: string;
    multiple?: boolean;
    class?: string;
    onfiles(files: File[]): void;
  }

  const { label, multiple = false, class: look, onfiles }: Props = $props();
  let input: HTMLInputElement;

  function onchange() {
    const files = [...(input.files ?? [])];
    // Else choosing the same file again would do nothing.
    input.value = "";
    if (files.length > 0) onfiles(files);
  }
</script>

<button class={look} onclick={() => input.click()}><Icon name="folder" /> {label}</button>
<input bind:this={input} type="file" hidden {multiple} {onchange} />
