<script lang="ts">
  import type { SourceLine } from "../../trace/events";
  import { getLinks } from "./links";

  const { source }: { source: SourceLine } = $props();
  const links = getLinks();
</script>

<button class="link code" translate="no" onclick={() => links.onSource(source)}>
  {source.file}:{source.line}
</button>
