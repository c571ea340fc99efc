<!-- @component The button that downloads a sandbox as a Node project. -->
<script lang="ts">
  import { download } from "../download";
  import Icon from "../Icon.svelte";
  import type { Workbench } from "../sandbox/workbench.svelte";
  import { getSchool } from "../school.svelte";

  /** `failure` is why the last download did not come about. */
  let { workbench, failure = $bindable() }: { workbench: Workbench; failure?: unknown } = $props();

  const school = getSchool();
  let packing = $state(false);

  async function takeHome() {
    if (packing) return;
    const { spec } = workbench;
    packing = true;
    failure = undefined;
    try {
      const [{ pack }, program] = await Promise.all([import("./pack"), workbench.program()]);
      const shown = spec.tabs.map(({ name }) => name);
      const zip = await pack({ id: spec.id, program, shown });
      download(zip.name, zip, zip.type);
      school.announce(`Downloading ${zip.name}. Unpack it, and run npm start in its folder.`);
    } catch (error) {
      failure = error;
    } finally {
      packing = false;
    }
  }
</script>

<button
  class="quiet"
  title="Download your code as a Node project"
  aria-disabled={packing}
  onclick={takeHome}
>
  <Icon name={packing ? "clock" : "download"} size={14} /> Take it home
</button>
