<script lang="ts">
  import type { Quiz } from "../../course/course";
  import { isRightAnswer } from "../../progress/status";
  import { nextMoment } from "../../progress/work";
  import Html from "../Html.svelte";
  import Icon from "../Icon.svelte";
  import { getSchool } from "../school.svelte";

  const { quiz, name, revision = "" }: { quiz: Quiz; name: string; revision?: string } = $props();

  const school = getSchool();
  const uid = $props.id();
  const several = $derived(quiz.options.filter(({ right }) => right).length > 1);
  /** An answer to an earlier wording of the question is not shown. */
  const saved = $derived.by(() => {
    const { answer } = school.workOn(quiz.id);
    return answer?.revision === revision ? answer : undefined;
  });
  /** The learner's ticks, while they differ from the saved answer. */
  let pending = $state.raw<number[]>();
  const chosen = $derived(pending ?? saved?.chosen ?? []);
  const answer = $derived(pending ? undefined : saved);
  let form: HTMLFormElement;

  const verdict = $derived.by(() => {
    if (!answer) return "";
    if (answer.right) return "Right.";
    const allGood = chosen.every((index) => quiz.options[index]?.right);
    return allGood ? "Right so far, but there is more." : "Not quite. Try again.";
  });

  function choose(index: number) {
    if (!several) pending = [index];
    else if (chosen.includes(index)) pending = chosen.filter((other) => other !== index);
    else pending = [...chosen, index];
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (chosen.length === 0) return school.announce("Choose an answer first.");
    if (pending) {
      const right = isRightAnswer(quiz, chosen);
      const at = nextMoment(school.workOn(quiz.id));
      school.store.add(quiz.id, { answer: { chosen, right, revision, at } });
      school.store.countAttempt(quiz.id);
      pending = undefined;
    }
    const why = chosen.map((index) => form.querySelector(`#${uid}-why-${index}`)?.textContent);
    school.announce([verdict, ...why].join(" "));
  }
</script>

<form bind:this={form} data-quiz={quiz.id} {onsubmit}>
  <fieldset aria-labelledby="{uid}-name {uid}-question">
    <p class="name" id="{uid}-name" lang="en">
      {name}{#if several}<span>&nbsp;· Choose all that apply</span>{/if}
    </p>
    <div id="{uid}-question"><Html html={quiz.question} /></div>
    {#each quiz.options as { text, right, explanation }, index (index)}
      {const picked = $derived(chosen.includes(index))}
      {const judged = $derived(answer !== undefined && picked)}
      {const explained = $derived(explanation !== "" && (judged || answer?.right))}
      <div class={["option", { picked, right: judged && right, wrong: judged && !right }]}>
        <label>
          <input
            type={several ? "checkbox" : "radio"}
            name={uid}
            checked={picked}
            aria-describedby={explained ? `${uid}-why-${index}` : undefined}
            onchange={() => choose(index)}
          />
          <Html html={text} />
          {#if judged}
            <Icon name={right ? "check" : "cross"} label={right ? "right" : "wrong"} />
          {/if}
        </label>
        <div class="why" id="{uid}-why-{index}" hidden={!explained}>
          <Html html={explanation} />
        </div>
      </div>
    {/each}
  </fieldset>
  <div class="foot" lang="en">
    <button class={{ primary: !answer && chosen.length > 0 }} aria-disabled={chosen.length === 0}>
      Answer
    </button>
    <strong class={{ right: answer?.right }}>{verdict}</strong>
  </div>
</form>

<style>
  form {
    padding: 1rem clamp(0.75rem, 3vw, 1.25rem);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-soft);
  }

  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  .name {
    margin: 0;
    color: var(--text-soft);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .name span {
    font-weight: 400;
  }

  .name + div {
    margin-bottom: 0.375rem;
  }

  .option {
    border: 1px solid var(--tone, var(--border));
    border-radius: var(--radius-small);
    background: var(--bg);
    font-size: 0.9375rem;
  }

  .option:hover {
    border-color: var(--tone, var(--border-strong));
  }

  .picked {
    --tone: var(--accent);
  }

  .option.right {
    --tone: var(--ok);
    background: var(--ok-soft);
  }

  .option.wrong {
    --tone: var(--error);
    background: var(--error-soft);
  }

  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    gap: 0.625rem;
    padding: 0.5rem 0.75rem;
    cursor: pointer;
  }

  input,
  label > :global(svg) {
    width: 1rem;
    height: 1rem;
    margin: 0.275rem 0 0;
    color: var(--tone);
    accent-color: var(--tone);
  }

  .why {
    margin-top: -0.25rem;
    padding: 0 0.75rem 0.625rem 2.375rem;
    color: var(--text-soft);
    font-size: var(--text-ui);
  }

  .foot {
    display: flex;
    align-items: center;
    gap: 0.875rem;
    margin-top: 0.75rem;
  }

  strong {
    font-size: var(--text-ui);
    font-weight: 600;
  }

  strong.right {
    color: var(--ok);
  }
</style>
