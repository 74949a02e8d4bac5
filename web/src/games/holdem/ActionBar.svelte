<script lang="ts">
  import { m } from "#messages";
  import { editableAmount, type Unit } from "../../app/amounts";
  import { guardNewControls } from "../../app/tap-guard";
  import type { Offer } from "../game";
  import BetSizer from "./BetSizer.svelte";
  import { type Spot, typedAmount } from "./sizing";
  import type { Action, SeatView, View } from "./types";
  import { isOmaha, shortChips } from "./wording";

  interface Props {
    view: View;
    me: SeatView;
    unit?: Unit;
    legal: Offer<Action>[];
    act: (action: Action) => Promise<boolean>;
    /** Bindable. The amount as the player has set it on this turn. */
    typed: string | undefined;
  }

  let { view, me, unit, legal, act, typed = $bindable() }: Props = $props();

  let sizer = $state<{ focus: () => void }>();
  let raiseButton = $state<HTMLButtonElement>();
  let sending = $state(false);
  const canCheck = $derived(legal.some((offer) => offer.type === "check"));
  const spot = $derived.by((): Spot | undefined => {
    const { min, max } = legal.find((offer) => offer.type === "raise") ?? {};
    if (min === undefined || max === undefined) return undefined;
    const [limited, potLimit] = [max < me.bet + me.stack, isOmaha(view.variant)];
    return {
      min,
      max,
      limited,
      potLimit,
      pot: view.pot,
      bet: me.bet,
      toCall: view.to_call,
      step: view.small_blind,
    };
  });
  const text = $derived(typed ?? editableAmount(spot?.min ?? 0, unit));
  const amount = $derived(spot ? typedAmount(text, spot, unit) : null);
  const verb = $derived(
    amount === me.bet + me.stack
      ? m.holdem_all_in()
      : me.bet + view.to_call > 0
        ? m.holdem_raise_to()
        : m.holdem_bet(),
  );

  async function send(action: Action) {
    if (sending) return;
    sending = true;
    await act(action);
    sending = false;
  }

  const fold = () => send({ type: "fold" });
  const checkOrCall = () => send({ type: canCheck ? "check" : "call" });

  function raise(event: SubmitEvent) {
    event.preventDefault();
    if (amount !== null) void send({ type: "raise", to: amount });
  }

  function shortcut(event: KeyboardEvent) {
    const typing = (event.target as Element).closest("input:not([type=range]), textarea, select, dialog");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const run = { f: fold, c: checkOrCall, r: () => (sizer ?? raiseButton)?.focus() }[
      event.key.toLowerCase()
    ];
    if (!run) return;
    event.preventDefault();
    void run();
  }
</script>

<svelte:window onkeydown={shortcut} />

<form aria-label={m.holdem_your_turn()} onsubmit={raise}>
  {#if spot && spot.min < spot.max}
    <BetSizer bind:this={sizer} {spot} {unit} bind:text={() => text, (value) => (typed = value)} />
  {/if}
  <div class="moves" {@attach guardNewControls()}>
    <button type="button" class="button danger" aria-keyshortcuts="F" disabled={sending} onclick={fold}>
      {m.holdem_fold()}
    </button>
    <button type="button" class="button call" aria-keyshortcuts="C" disabled={sending} onclick={checkOrCall}>
      {#if canCheck}
        {m.holdem_check()}
      {:else}
        <small>{view.to_call === me.stack ? m.holdem_call_all_in() : m.holdem_call()}</small>
        {shortChips(view.to_call, unit, 10_000_000)}
      {/if}
    </button>
    {#if spot}
      <button
        bind:this={raiseButton}
        class="button primary"
        aria-keyshortcuts="R"
        disabled={sending || amount === null}
      >
        {#if amount === null}
          <small>
            {m.holdem_range({ min: shortChips(spot.min, unit), max: shortChips(spot.max, unit) })}
          </small>
        {:else}
          <small>{verb}</small>
          {shortChips(amount, unit, 10_000_000)}
        {/if}
      </button>
    {/if}
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: end;
    gap: 6px;
    height: 100%;
  }
  .moves {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px;
    container-type: inline-size;
  }
  .button {
    position: relative;
    flex-direction: column;
    gap: 0;
    height: 3.25rem;
    padding: 0;
    font-size: 1.0625rem;
    font-weight: 700;
  }
  .moves .button.call,
  .moves .button.call:hover:not(:disabled) {
    border-color: transparent;
    background: #1f6f4d;
    color: #fff;
  }
  /* The button is gold in both themes, because players would take a red one for fold. */
  .button.primary {
    background: var(--gold);
    color: var(--on-gold);
  }
  small {
    font-size: var(--text-xs);
    font-weight: 600;
  }
  @container (width < 18rem) {
    .button {
      font-size: var(--text-sm);
    }
    small {
      font-size: 0.6875rem;
    }
  }
  /* In a narrow button, the key would be written over the label. */
  @media (hover: hover) {
    @container (width >= 22rem) {
      .button::after {
        content: attr(aria-keyshortcuts) / "";
        position: absolute;
        top: 1px;
        right: 6px;
        font: 0.6875rem var(--font-mono);
      }
    }
  }
</style>
