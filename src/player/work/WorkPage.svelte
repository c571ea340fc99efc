<script lang="ts">
  import { OWN_ID } from "../playground/saved";
  import { getSchool, loadLesson } from "../school.svelte";
  import Column from "../shell/Column.svelte";
  import LoadFailure from "../shell/LoadFailure.svelte";
  import { hrefOf } from "../shell/router.svelte";
  import { formatMoment } from "./format-moment";
  import { asOneText, locateSandboxes, savedCode, type SavedCode } from "./saved-code";
  import CopyButton from "../inspector/CopyButton.svelte";
  import KeptText from "./KeptText.svelte";
  import OpenWork from "./OpenWork.svelte";
  import SaveWork from "./SaveWork.svelte";

  const school = getSchool();
  const lessons = $derived(school.course.lessons);
  const { done, total } = $derived(school.progress);
  const saved = $derived(savedCode(school.store.all()));
  const anySaved = $derived(saved.length > 0);
  const located = $derived(locateSandboxes(anySaved ? lessons : [], loadLesson));
  const unreadable = $derived(school.store.unreadable);
</script>

{#snippet versions(title: string, { versions }: SavedCode)}
  {#each versions as { code, at }, index (index)}
    <KeptText
      title={index === 0 ? title : `${title}, another version`}
      note={formatMoment(at)}
      text={code}
    />
  {/each}
{/snippet}

<div lang="en">
  <Column title="Your work">
    <p>
      {#if school.store.saving}
        Every edit is saved in this browser as you type. Nothing is sent anywhere.
      {:else}
        This browser is not saving, so some of this work exists only in this tab.
      {/if}
      {#if total > 0}Exercises and questions done: {done} of {total}.{/if}
    </p>

    <h2>Hand in, or take a copy</h2>
    <SaveWork />

    <h2>Open a saved file</h2>
    <OpenWork />

    <h2>Your code</h2>
    {#if !anySaved}
      <p>You have not edited any code yet.</p>
    {:else}
      <p><CopyButton label="Copy all of it" text={() => asOneText(saved)} /></p>
      {#await located then homes}
        {const homeless = $derived(
          saved.filter(({ id }) => !homes.has(id) && !id.startsWith(OWN_ID)),
        )}
        {#each lessons as { slug, title } (slug)}
          {const own = $derived(
            [...homes]
              .filter(([, home]) => home.slug === slug)
              .flatMap(([id]) => saved.filter((entry) => entry.id === id)),
          )}
          {#if own.length > 0}
            <h3><a href={hrefOf(slug)}>{title}</a></h3>
            {#each own as entry (entry.id)}{@render versions(
                homes.get(entry.id)!.name,
                entry,
              )}{/each}
          {/if}
        {/each}
        {#each saved.filter(({ id }) => id.startsWith(OWN_ID)) as entry, index (entry.id)}
          {#if index === 0}<h3><a href={hrefOf("playground")}>Playground</a></h3>{/if}
          {@render versions(entry.id === OWN_ID ? "Your own" : "Edited from a link", entry)}
        {/each}
        {#if homeless.length > 0}
          <h2>No longer in the course</h2>
          <p>The author has removed or renamed what you wrote these for. Your code is kept.</p>
          {#each homeless as entry (entry.id)}{@render versions(entry.id, entry)}{/each}
        {/if}
      {:catch error}
        <LoadFailure what="The list of exercises" {error} />
        {#each saved as entry (entry.id)}{@render versions(entry.id, entry)}{/each}
      {/await}
    {/if}

    {#if unreadable.length > 0}
      <h2>Saves that could not be read</h2>
      <p>
        These are damaged, or come from a newer release of this page. They are kept as they were,
        and your code may be inside.
      </p>
      {#each unreadable as { key, id, text } (key)}<KeptText title={id} {text} />{/each}
    {/if}

    <p class="teaching">
      Teaching this course? Mark hand-ins in the <a href={hrefOf("gradebook")}>gradebook</a>.
    </p>
  </Column>
</div>

<style>
  h2 {
    margin: 2.25rem 0 0.5rem;
    font-size: 1.375rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }

  h3 {
    margin: 1.5rem 0 0.5rem;
    font-size: 1rem;
    font-weight: 600;
  }

  div :global(:where(article > p)) {
    margin: 0 0 1rem;
    line-height: 1.65;
  }

  p.teaching {
    margin-top: 3rem;
    color: var(--text-soft);
    font-size: var(--text-ui);
  }
</style>
