<script lang="ts">
  import { guardNewControls } from "../../app/tap-guard";
  import type { Action, Question } from "./types";

  const { question, act }: { question: Exclude<Question, "bet">; act: (action: Action) => Promise<boolean> } =
    $props();

  const prompts = {
    show_or_muck: {
      text: "Show your cards? A mucked hand cannot win.",
      no: { type: "muck", label: "Muck" },
      yes: { type: "show", label: "Show" },
    },
    run_it_twice: {
      text: "Two boards, for half the pot each?",
      no: { type: "run_it_once", label: "Once" },
      yes: { type: "run_it_twice", label: "Run it twice" },
    },
  } as const;
  const { text, no, yes } = $derived(prompts[question]);
</script>

<div role="group" aria-label="Your choice" {@attach guardNewControls()}>
  <p>{text}</p>
  <button class="button" onclick={() => act({ type: no.type })}>
    {no.label}
  </button>
  <button class="button primary" onclick={() => act({ type: yes.type })}>
    {yes.label}
  </button>
</div>

<style>
  /* A second tap on check or call lands on the wider button, whose answer gives up no chance of the pot. */
  div {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: 6px;
  }
  p {
    grid-column: 1 / -1;
    font-size: var(--text-sm);
    font-weight: 600;
    text-align: center;
  }
  .button {
    height: 3.25rem;
  }
</style>
