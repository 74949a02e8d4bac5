<script lang="ts">
  import { guardNewControls } from "../../app/tap-guard";
  import type { Offer } from "../game";
  import { offerOf } from "./offers";
  import type { Action, Ahead, Chips, SeatView } from "./types";
  import { chips, shortChips } from "./wording";

  /**
   * What a player may do out of turn. It lies along the top of the dock and the moves along the bottom,
   * so a tap that comes just as the turn does makes no move.
   */
  interface Props {
    me: SeatView;
    ahead: Ahead | null;
    rebuy: Chips;
    legal: Offer<Action>[];
    act: (action: Action) => Promise<boolean>;
  }

  const { me, ahead, rebuy, legal, act }: Props = $props();
  const checkFold = $derived(offerOf(legal, "check_fold_ahead"));
  const call = $derived(offerOf(legal, "call_ahead"));
  // The buttons are made again when this changes, so that they ignore a tap that was meant for the old ones.
  const meaning = $derived.by(() => {
    const types = ["rebuy", "sit_in", "wait_for_blind", "show", "check_fold_ahead"] as const;
    return [...types.filter((type) => offerOf(legal, type)), call?.amount, me.owes].join();
  });
</script>

{#snippet plain(type: "rebuy" | "sit_in" | "wait_for_blind" | "show", label: string, look: string)}
  {#if offerOf(legal, type)}
    <button class="button small {look}" onclick={() => act({ type })}>
      {label}
    </button>
  {/if}
{/snippet}

{#snippet toggle(choice: Ahead, offer: Action, label: string)}
  <button
    class="button small toggle"
    aria-pressed={ahead === choice}
    onclick={() => act(ahead === choice ? { type: "cancel_ahead" } : offer)}
  >
    {label}
  </button>
{/snippet}

{#key meaning}<div class="shortcuts" role="group" aria-label="Out of turn" {@attach guardNewControls()}>
    {#if offerOf(legal, "rebuy")}
      {@render plain("rebuy", `Rebuy for ${chips(rebuy)}`, "primary wide")}
    {:else if offerOf(legal, "sit_in")}
      {@render plain("sit_in", me.owes > 0 ? `Post ${shortChips(me.owes)} and play` : "I’m back", "primary")}
      {@render plain("wait_for_blind", "Wait for the big blind", "")}
    {:else if checkFold}
      {@render toggle("check_fold", checkFold, call?.amount ? "Fold" : "Check/fold")}
      {#if call}{@render toggle("call", call, call.amount ? `Call ${shortChips(call.amount)}` : "Check")}{/if}
    {:else}
      {@render plain("wait_for_blind", `Wait for the big blind, not post ${shortChips(me.owes)}`, "wide")}
    {/if}
    {@render plain("show", "Show cards", "last")}
  </div>{/key}

<style>
  .shortcuts {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px;
  }
  .button {
    gap: 6px;
    padding: 0 var(--space-1);
    line-height: 1;
  }
  .wide {
    grid-column: span 2;
  }
  /* This keeps the button away from where the next hand's toggles will appear. */
  .last {
    grid-column: 3;
  }
  .toggle::before {
    flex: none;
    width: 0.85rem;
    height: 0.85rem;
    border: 2px solid var(--border-strong);
    border-radius: 50%;
    content: "";
  }
  [aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  [aria-pressed="true"]::before {
    border-color: var(--accent);
    background: var(--accent);
  }
  @container (34rem <= width < 44rem) and (height < 28rem) {
    .shortcuts {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .last {
      grid-column: 2;
    }
  }
</style>
