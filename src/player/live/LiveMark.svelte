<!-- @component In the header, while live mode is on. -->
<script lang="ts">
  import Icon from "../Icon.svelte";
  import { liveMode } from "./live-mode.svelte";
</script>

{#if liveMode.settings}
  <a class="button" href="#/settings" title="Run calls a real model. Turn it off in Settings.">
    <Icon name="live" /><span>Live <span class="more">mode is on</span></span>
  </a>
{/if}

<style>
  a {
    flex: none;
    border-color: var(--warn);
    background: var(--warn-soft);
    color: var(--warn);
    font-weight: 650;
  }

  @media (max-width: 40rem) {
    .more {
      display: none;
    }
  }
</style>
