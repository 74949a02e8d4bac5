<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../../app/formats";
  import Marked from "../../widgets/Marked.svelte";
  import { formatAmount, type Unit } from "../../app/amounts";
  import { guardNewControls } from "../../app/tap-guard";
  import type { TableProps } from "../game";
  import { facts, moveNotice } from "./facts";
  import type { Holdem } from "./game";
  import { offerOf, offersOf } from "./offers";
  import type { Scene } from "./staging";
  import { timeLeft } from "./tournament/time-left";
  import { shortName } from "./wording";

  /** Shows announcements above the table, and the requests that wait for the host. */
  const { table, staged, unit }: { table: TableProps<Holdem>; staged: Scene; unit?: Unit } = $props();
  const { view, options, lobby, legal, clocks, act, nameOf } = $derived(table);

  const requests = $derived(offersOf(legal, "approve"));
  const asking = $derived(view.seats.find((seat) => seat && seat.player === requests[0]?.player));
  const phrases = $derived(facts(view, staged.view, options, unit, timeLeft(view.level, clocks)));
  const isNews = $derived(
    view.paused ||
      view.next_stakes ||
      view.level?.on_break ||
      view.bomb_pot_next ||
      staged.view.bomb_pot ||
      view.hands_left !== null,
  );
  const moved = $derived(moveNotice(staged.history, lobby.you, staged.view));
</script>

<div>
  {#if phrases.length > 0}
    <div class={["facts row", { news: isNews }]}>
      <p>{phrases.join(" · ")}</p>
      {#if offerOf(legal, "resume")}
        <div {@attach guardNewControls()}>
          <button class="button small primary" onclick={() => act({ type: "resume" })}>
            {m.holdem_resume()}
          </button>
        </div>
      {/if}
    </div>
  {/if}
  <div role="status">
    {#if moved}<p class="moved row">{moved}</p>{/if}
    {#if asking?.request}
      {const player = $derived(asking.player)}
      {#key player}<div class="request row" {@attach guardNewControls()}>
          <p class="grow">
            <Marked
              text={m.holdem_who_asks_for_amount({
                who: mark(shortName(nameOf(player))),
                amount: formatAmount(asking.request.amount, unit),
              })}
            />
            {#if requests.length > 1}{m.holdem_count_more_waiting({ count: requests.length - 1 })}{/if}
          </p>
          <button class="button small" onclick={() => act({ type: "decline", player })}>
            {m.holdem_decline()}
          </button>
          <button class="button small primary" onclick={() => act({ type: "approve", player })}>
            {m.holdem_approve()}
          </button>
        </div>{/key}
    {/if}
  </div>
</div>

<style>
  .row {
    justify-content: center;
    padding: 2px var(--space-2);
    font-size: var(--text-sm);
    line-height: 1.25;
  }
  .row .button {
    min-height: 2rem;
  }
  .facts {
    background: var(--surface-sunken);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: center;
  }
  .news,
  .request {
    background: var(--accent-soft);
  }
  .moved {
    background: var(--gold);
    color: var(--on-gold);
    font-weight: 700;
  }
  .request {
    border-bottom: 2px solid var(--accent);
    overflow-wrap: anywhere;
  }
  .request p {
    max-width: 20rem;
  }
</style>
