<script lang="ts">
  import type { SourceLine } from "../../trace/events";
  import { getHost } from "./host";

  const { source }: { source: SourceLine } = $props();
  const host = getHost();
</script>

<button class="link code" translate="no" onclick={() => host.onSource(source)}>
  {source.file}:{source.line}
</button>
