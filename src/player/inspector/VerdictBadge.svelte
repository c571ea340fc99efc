<script lang="ts">
  import Icon from "../Icon.svelte";
  import { TONE_ICONS, type Verdict } from "./verdict";

  const { verdict }: { verdict: Verdict } = $props();
  /** A status can do without its name where room is short. */
  const [label, name] = $derived(verdict.label.split(/(?<=^[3-5]\d\d)(?= )/));
</script>

{#if verdict.live}<span class="badge" data-tone="warn" title="Sent to a real server">
    <Icon name="live" size={12} />Live
  </span>{/if}
<span class="badge" data-tone={verdict.tone} title={verdict.label}>
  <Icon name={TONE_ICONS[verdict.tone]} size={12} />
  <span>{label}<span class="name">{name}</span></span>
</span>

<style>
  @container inspector (max-width: 24rem) {
    .name {
      display: none;
    }
  }
</style>
