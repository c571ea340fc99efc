<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import Delivery from "../delivery/Delivery.svelte";
  import Notice from "../Notice.svelte";
  import { Preference } from "../preference.svelte";
  import { setSchool, type School } from "../school.svelte";
  import CopyReminder from "../work/CopyReminder.svelte";
  import Contents from "./Contents.svelte";
  import Header from "./Header.svelte";
  import Modal from "./Modal.svelte";
  import Outlet from "./Outlet.svelte";
  import { router } from "./router.svelte";

  const { school }: { school: School } = $props();
  // svelte-ignore state_referenced_locally
  setSchool(school);

  const contents = new Preference("contents", ["open", "closed"]);
  const roomForAll = new MediaQuery("min-width: 97rem");
  const needsRoom = $derived(!roomForAll.current && router.route.page !== "");
  const docked = $derived(contents.value ? contents.value === "open" : !needsRoom);
  let drawer = $state(false);
  let top = $state(0);

  function toggleContents() {
    if (school.wide) contents.value = docked ? "closed" : "open";
    else drawer = true;
  }

  $effect(() => {
    document.documentElement.lang = school.course.lang;
    // Keeps headings and focused controls from scrolling in under the header.
    document.documentElement.style.scrollPaddingTop = `${top + 16}px`;
  });
</script>

<svelte:window
  onstorage={(event) => school.store.receive(event)}
  onpageshow={() => school.store.flush()}
  onbeforeunload={(event) => {
    school.store.flush();
    if (school.store.hasUnsaved) event.preventDefault();
  }}
/>

<div class={["app", { wide: school.wide, docked }]} style:--top={top ? `${top}px` : undefined}>
  <header bind:offsetHeight={top}>
    <Header contentsOpen={school.wide ? docked : drawer} {toggleContents} />
    {#if !school.store.saving}
      <Notice tone="warning">
        <strong>Not saving.</strong> This browser's storage is blocked or full.
        <a href="#/work">Copy your work</a> before you close the page.
      </Notice>
    {/if}
    <Delivery />
    <CopyReminder />
  </header>

  {#if school.wide}
    <div class="side"><Contents slim={!docked} /></div>
  {:else if drawer}
    <Modal title="Contents" drawer onclose={() => (drawer = false)}><Contents /></Modal>
  {/if}

  <!-- After a wipe, no editor may keep the work in its undo history, nor any console its output. -->
  {#key school.store.wipes}<Outlet />{/key}

  <div class="visually-hidden announcer" role="status" lang="en">
    {#key school.announcement}<p>{school.announcement.text}</p>{/key}
  </div>
</div>

<style>
  .app {
    --top: var(--header-height);
    --contents-width: 0px;
    --least: 49.5rem;
    /* Holds an editor of 80 columns, unless that would leave the inspector too little. */
    --reading-width: min(max(var(--least), 44vw), 100vw - var(--contents-width) - 23rem);
  }

  .wide {
    --contents-width: 3.5rem;
  }

  .wide.docked {
    --least: 47rem;
    --contents-width: clamp(15rem, 16vw, 18rem);
  }

  .app > :global(main) {
    margin-left: var(--contents-width);
  }

  header {
    position: sticky;
    top: 0;
    z-index: 20;
  }

  /* On a short screen, or zoomed far in, the text needs the room more. */
  @media (max-height: 26rem) {
    .app:not(.wide) header {
      position: static;
    }
  }

  .side {
    position: fixed;
    inset: var(--top) auto 0 0;
    width: var(--contents-width);
    border-right: 1px solid var(--border);
    background: var(--bg-soft);
  }

  @media print {
    header,
    .side {
      display: none;
    }
  }

  .announcer {
    position: fixed;
    top: 0;
  }
</style>
