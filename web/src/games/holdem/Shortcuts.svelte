<script lang="ts">
  import { m } from "#messages";
  import { formatAmount } from "../../app/amounts";
  import { guardNewControls } from "../../app/tap-guard";
  import type { Offer } from "../game";
  import { offerOf } from "./offers";
  import type { Action, Ahead, Options, SeatView } from "./types";
  import { unitsOf } from "./units";
  import { shortChips } from "./wording";

  /**
   * What a player may do out of turn. It lies along the top of the dock and the moves along the bottom,
   * so a tap that comes just as the turn does makes no move.
   */
  interface Props {
    /** It is missing for someone who has no seat at this table, such as a player who is out. */
    me: SeatView | undefined;
    ahead: Ahead | null;
    options: Options;
    legal: Offer<Action>[];
    act: (action: Action) => Promise<boolean>;
    /** It is given when the viewer can choose another table. */
    onbrowse?: () => void;
  }

  const PLAIN = ["rebuy", "add_on", "sit_in", "wait_for_blind", "show", "rabbit_hunt"] as const;

  const { me, ahead, options, legal, act, onbrowse }: Props = $props();
  const { stack, tournament } = $derived(options);
  const { chips, money } = $derived(unitsOf(options));
  const checkFold = $derived(offerOf(legal, "check_fold_ahead"));
  const call = $derived(offerOf(legal, "call_ahead"));
  const owed = $derived(me?.owes ? shortChips(me.owes, chips) : undefined);
  const rebuyPrice = $derived((tournament?.buy_in ?? stack) + (tournament?.bounty ?? 0));
  // The table waits for a show only when it collects the seven-deuce bounty.
  const collects = $derived(legal.some(({ type, optional }) => type === "show" && !optional));
  // The buttons are made again when this changes, so that they ignore a tap that was meant for the old ones.
  const meaning = $derived(
    [...PLAIN.filter((type) => offerOf(legal, type)), !checkFold, call?.amount, owed, !onbrowse].join(),
  );
</script>

{#snippet plain(type: (typeof PLAIN)[number], label: string, look: string)}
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

{#key meaning}<div
    class="shortcuts"
    role="group"
    aria-label={m.holdem_out_of_turn()}
    {@attach guardNewControls()}
  >
    {#if offerOf(legal, "rebuy")}
      {@render plain(
        "rebuy",
        m.holdem_rebuy_for_amount({ amount: formatAmount(rebuyPrice, money) }),
        "primary wide",
      )}
    {:else if tournament?.add_on && offerOf(legal, "add_on")}
      {const add_on = $derived(tournament.add_on)}
      {@render plain(
        "add_on",
        m.holdem_add_chips_chips_for_price({
          chips: shortChips(add_on.chips),
          price: formatAmount(add_on.price, money),
        }),
        "primary wide",
      )}
    {:else if offerOf(legal, "sit_in")}
      {@render plain("sit_in", owed ? m.holdem_post_owed_and_play({ owed }) : m.holdem_im_back(), "primary")}
      {@render plain("wait_for_blind", m.holdem_wait_for_big_blind(), "")}
    {:else if checkFold}
      {@render toggle("check_fold", checkFold, call?.amount ? m.holdem_fold() : m.holdem_check_fold())}
      {#if call}{@render toggle(
          "call",
          call,
          call.amount ? m.holdem_call_amount({ amount: shortChips(call.amount, chips) }) : m.holdem_check(),
        )}{/if}
    {:else if onbrowse}
      <button class="button small wide" onclick={onbrowse}>{m.holdem_watch_another_table()}</button>
    {:else}
      {@render plain("wait_for_blind", m.holdem_wait_for_big_blind_not_post({ owed: owed ?? "" }), "wide")}
    {/if}
    {@render plain("rabbit_hunt", m.holdem_rabbit_hunt(), "second-last")}
    {@render plain(
      "show",
      collects ? m.holdem_show_and_collect() : m.holdem_show_cards(),
      collects ? "last primary" : "last",
    )}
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
  .second-last {
    grid-column: 2;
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
    .button {
      font-size: var(--text-xs);
    }
    .second-last {
      grid-column: 1;
    }
    .last {
      grid-column: 2;
    }
  }
</style>
