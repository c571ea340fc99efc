<script lang="ts">
  import { placeToContinue } from "../../progress/place";
  import Html from "../Html.svelte";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";
  import Column from "../shell/Column.svelte";
  import { hrefOf } from "../shell/router.svelte";
  import { losesWorkEasily, whyWorkIsLost } from "../work/when-to-copy";
  import LessonList from "./LessonList.svelte";

  const school = getSchool();
  const course = $derived(school.course);
  const place = $derived(placeToContinue(school.store, course.lessons));
  const next = $derived(place?.lesson ?? course.lessons[0]);
</script>

<Column title={course.title}>
  {#if next}
    <a class="next" href={hrefOf(next.slug, place?.heading)}>
      <span>
        <small lang="en">{place ? "Continue where you stopped" : "Start the course"}</small>
        <strong>{next.title}</strong>
      </span>
      <Icon name="arrow-right" size={20} />
    </a>
  {/if}
  {#if !place && losesWorkEasily(course)}
    <p class="returning" lang="en">
      Been here before? {whyWorkIsLost(course)} If you saved your work as a file,
      <a href={hrefOf("work")}>open it here</a>.
    </p>
  {/if}
  <Html html={course.html} />
  <LessonList />
</Column>

<style>
  .next {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1rem;
    margin: 1.5rem 0 1.75rem;
    padding: 0.875rem 1.25rem;
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: var(--accent-soft);
    text-decoration: none;
  }

  .next:hover {
    border-color: var(--accent);
  }

  .returning {
    margin: -0.75rem 0 1.75rem;
    color: var(--text-soft);
    font-size: var(--text-ui);
  }

  small {
    display: block;
    font-size: var(--text-small);
    font-weight: 550;
  }

  strong {
    color: var(--text);
    font-size: 1.0625rem;
    font-weight: 600;
  }
</style>
