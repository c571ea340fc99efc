<script lang="ts">
  import type { SourceLine } from "../../trace/events";
  import type { Recording } from "./recording.svelte";

  interface Props {
    recording?: Recording;
    onSource(line: SourceLine): void;
    lessonLink?(slug: string): string | undefined;
  }

  const { recording }: Props = $props();
  const output = $derived(
    recording?.events
      .slice(0, recording.length)
      .map((event) => (event.type === "output" ? event.text : ""))
      .join(""),
  );
</script>

<pre translate="no">{output}</pre>
