<script lang="ts">
  import { m } from "#messages";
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
      text: m.holdem_show_your_cards_mucked_hand(),
      no: { type: "muck", label: m.holdem_muck() },
      yes: { type: "show", label: m.holdem_show() },
    },
    run_it_twice: {
      text: m.holdem_two_boards_for_half_pot(),
      no: { type: "run_it_once", label: m.holdem_once() },
      yes: { type: "run_it_twice", label: m.holdem_run_it_twice() },
    },
  } as const;
</script>

<div role="group" aria-label={m.holdem_your_choice()} {@attach guardNewControls()}>
  {#if question === "variant"}
    <p>{m.holdem_choose_game_for_next_orbit()}</p>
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
