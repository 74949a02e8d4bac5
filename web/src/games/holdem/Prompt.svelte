<script lang="ts">
  import { guardNewControls } from "../../app/tap-guard";
  import type { Offer } from "../game";
  import { offersOf } from "./offers";
  import type { Action, Question } from "./types";
  import { variantNames } from "./wording";

  interface Props {
    question: Exclude<Question, "bet">;
    legal: Offer<Action>[];
    act: (action: Action) => Promise<boolean>;
  }

  const { question, legal, act }: Props = $props();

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
</script>

<div role="group" aria-label="Your choice" {@attach guardNewControls()}>
  {#if question === "variant"}
    <p>Choose the game for the next orbit.</p>
    <div class="row">
      {#each offersOf(legal, "choose_variant") as offer (offer.variant)}
        <button class="button small grow" onclick={() => act(offer)}>{variantNames[offer.variant]}</button>
      {/each}
    </div>
  {:else}
    {const { text, no, yes } = $derived(prompts[question])}
    <p>{text}</p>
    <button class="button" onclick={() => act({ type: no.type })}>{no.label}</button>
    <button class="button primary" onclick={() => act({ type: yes.type })}>{yes.label}</button>
  {/if}
</div>

<style>
  /* A second tap on check or call lands on the wider button, whose answer gives up no chance of the pot. */
  [role="group"] {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: 6px;
  }
  p,
  .row {
    grid-column: 1 / -1;
  }
  p {
    font-size: var(--text-sm);
    font-weight: 600;
    text-align: center;
  }
  .button {
    height: 3.25rem;
  }
  .row .button {
    padding: 0 var(--space-1);
  }
</style>
