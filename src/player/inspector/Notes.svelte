<!-- What the harness rules found in a run, under every view. -->
<script lang="ts">
  import { RULES, type RuleNote } from "../../rules/catalogue";
  import Icon from "../Icon.svelte";
  import { TITLES } from "./console/failure-titles";
  import { getHost } from "./host";
  import type { Outcome, Recording } from "./recording.svelte";
  import SourceLink from "./SourceLink.svelte";
  import { count } from "./units";

  interface Props {
    recording: Recording;
    outcome: Outcome;
    /** The console shows the failure itself, and can spare more room than the other views. */
    underConsole: boolean;
    roomy: boolean;
  }

  const { recording, outcome, underConsole, roomy }: Props = $props();
  const { failure, findings } = $derived(outcome);

  const AT_A_TIME = 20;
  const rules: Record<string, RuleNote | undefined> = RULES;
  const host = getHost();
  let keptOpen = $state<boolean>();
  const open = $derived(keptOpen ?? (roomy && underConsole));
  let shown = $state(AT_A_TIME);
  const titles = $derived([...new Set(findings.map(({ rule }) => rules[rule]?.title ?? rule))]);

  function toggle(event: Event) {
    event.preventDefault();
    keptOpen = !open;
  }
</script>

{#if failure && roomy && !underConsole}
  {const said = $derived((failure.kind === "assertion" && failure.advice) || failure.message)}
  <div class="failure" data-tone={failure.kind === "stopped" ? "plain" : "error"}>
    <Icon name="circle-cross" />
    <b>{TITLES[failure.kind]}</b>
    <span class="clip" title={said.slice(0, 500)}>{said.slice(0, 200)}</span>
  </div>
{/if}
{#if findings.length > 0}
  <details {open} data-tone="warn">
    <summary onclick={toggle}>
      <Icon name="warning" />
      <b>{count(findings.length, "note")}</b>
      <span class="clip">{titles.join(" · ")}</span>
      <span class="arrow"><Icon name="chevron-down" size={14} /></span>
    </summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <ul
      aria-label="Notes on this run"
      tabindex="0"
      onfocusin={() => (keptOpen = true)}
      style:max-height={roomy ? "9.5rem" : "6.5rem"}
    >
      {#each findings.slice(0, shown) as { rule, message, request, source }, i (i)}
        {const note = $derived(rules[rule])}
        {const first = $derived(findings.findIndex((finding) => finding.rule === rule) === i)}
        {const href = $derived(note && host.lessonLink?.(note.lesson))}
        <li>
          {message}
          {#if first && note}<span class="mend">{note.mend}</span>{/if}
          <div>
            {#if request !== undefined}
              <button class="link" onclick={() => recording.focus(request)}>
                Request {request}
              </button>
            {/if}
            {#if source}<SourceLink {source} />{/if}
            {#if note && href}<a class="link" {href} aria-label="Lesson: {note.title}">
                Lesson
              </a>{/if}
          </div>
        </li>
      {/each}
      {#if findings.length > shown}
        <li><button class="link" onclick={() => (shown += AT_A_TIME)}>Show more notes</button></li>
      {/if}
    </ul>
  </details>
{/if}

<style>
  .failure,
  details {
    flex: none;
    border-top: 1px solid var(--border);
    background: var(--tone-soft);
  }

  .failure,
  summary {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2rem;
    padding: 0 0.75rem;
    color: var(--tone);
    outline-offset: -2px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  b {
    font-weight: 600;
    white-space: nowrap;
  }

  .clip {
    flex: 1;
  }

  .arrow {
    display: flex;
    rotate: 180deg;
  }

  [open] .arrow {
    rotate: none;
  }

  ul {
    margin: 0;
    padding: 0 0.75rem 0.25rem 2.25rem;
    overflow-y: auto;
    outline-offset: -2px;
    list-style: none;
    overflow-wrap: anywhere;
    scrollbar-width: thin;
  }

  li + li {
    padding-top: 0.25rem;
  }

  .mend {
    color: var(--text-soft);
  }

  li div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.875rem;
    font-size: 0.75rem;
  }
</style>
