<script lang="ts">
  import Icon from "../Icon.svelte";
  import { TONE_ICONS, type Verdict } from "./verdict";

  const { verdict }: { verdict: Verdict } = $props();
</script>

<span class="badge" data-tone={verdict.tone}>
  <Icon name={TONE_ICONS[verdict.tone]} size={12} />{verdict.label}
</span>
