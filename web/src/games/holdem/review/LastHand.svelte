<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import Dialog from "../../../widgets/Dialog.svelte";
  import Icon from "../../../widgets/Icon.svelte";
  import Loading from "../../../widgets/Loading.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import TurnReminder from "../TurnReminder.svelte";
  import { unitsOf } from "../units";
  import { HandBrowser } from "./browser.svelte";
  import { HandLog, seqOf } from "./hand-log";
  import HandReview from "./HandReview.svelte";
  import { review } from "./past-hand";

  const { table, onclose }: { table: TableProps<Holdem>; onclose: () => void } = $props();
  const { view, history, options, nameOf } = $derived(table);
  const units = $derived(unitsOf(options));
  const past = untrack(() => table.past!);
  const log = new HandLog(
    past.events,
    untrack(() => table.seq),
  );
  const browser = new HandBrowser(log);

  const OUTCOMES = ["hand_ended", "shown", "would_have_come"];
  const latestOutcome = $derived(history.findLast(({ event }) => OUTCOMES.includes(event.type))?.key);
  $effect(() => {
    void latestOutcome;
    untrack(() => browser.follow(table.seq));
  });

  // Only a view names the five cards that played. The review is complete without them, so a failure is ignored.
  const endSeq = $derived(
    seqOf(browser.hand?.findLast(({ event }) => OUTCOMES.includes(event.type))?.key ?? 0),
  );
  let ending = $state.raw<{ seq: number; view: Holdem["view"] }>();
  $effect(() => {
    const seq = endSeq;
    if (seq > 0)
      past.view(seq).then(
        (view) => seq === endSeq && (ending = { seq, view }),
        () => {},
      );
  });
</script>

<Dialog title={m.holdem_last_hand()} {onclose}>
  <TurnReminder {view} {onclose} />
  {#key browser.hand?.[0]?.key}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <section aria-label={m.holdem_the_hand()} tabindex="0">
      {#if browser.problem}
        <p class="problem" role="alert">{browser.problem}</p>
        <button class="button small" onclick={() => browser.follow(table.seq)}>{m.holdem_try_again()}</button>
      {/if}
      {#if browser.hand}
        {const key = $derived(browser.hand[0]!.key)}
        <HandReview
          hand={review(browser.hand, (player) => nameOf(log.personAt(key, player)), units)}
          ending={ending?.seq === endSeq ? ending.view : undefined}
          unit={units.chips}
        />
      {:else if browser.hand === null}
        <p class="muted">{m.holdem_no_hand_has_been_played()}</p>
      {:else if !browser.problem}
        <Loading />
      {/if}
    </section>
  {/key}
  <div class="row" data-repeatable>
    <button class="button grow" disabled={!browser.hasEarlier} onclick={() => browser.earlier()}>
      <Icon name="previous" />
      {m.holdem_earlier()}
    </button>
    <button class="button grow" disabled={!browser.hasLater} onclick={() => browser.later()}>
      {m.holdem_later()}
      <Icon name="next" />
    </button>
  </div>
</Dialog>

<style>
  /* The height is the same for every hand, so that the buttons stay under the finger. */
  section {
    position: relative;
    height: min(36rem, 92dvh - 9.5rem);
    margin-block: calc(-1 * var(--space-1));
    overflow-y: auto;
    scrollbar-width: thin;
  }
  @media (min-width: 34rem) and (max-height: 30rem) {
    :global(dialog):has(section) {
      width: min(38rem, 100%);
      padding-block: var(--space-3);
    }
    section {
      height: calc(92dvh - 7.5rem);
    }
  }
</style>
