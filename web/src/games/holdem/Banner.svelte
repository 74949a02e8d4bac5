<script lang="ts">
  import { guardNewControls } from "../../app/tap-guard";
  import type { TableProps } from "../game";
  import { msLeft } from "./clock.svelte";
  import type { Holdem } from "./game";
  import { offerOf, offersOf } from "./offers";
  import type { View } from "./types";
  import { chips, shortName, stakesText } from "./wording";

  /** Shows announcements above the table, and the requests that wait for the host. */
  const { table, staged }: { table: TableProps<Holdem>; staged: View } = $props();
  const { view, legal, clocks, act, nameOf } = $derived(table);

  const requests = $derived(offersOf(legal, "approve"));
  const asking = $derived(view.seats.find((seat) => seat && seat.player === requests[0]?.player));

  const levelTime = $derived.by(() => {
    const minutes = view.level?.minutes_left;
    const clock = clocks.find(({ timer }) => timer.type === "minute");
    if (!minutes || !clock) return minutes && `${minutes} min`;
    const seconds = (minutes - 1) * 60 + Math.ceil(msLeft(clock) / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
  const facts = $derived(
    [
      view.paused && (staged.phase === "in_hand" ? "Pausing after this hand" : "Paused"),
      view.level && `Level ${view.level.number}`,
      view.next_stakes ? `Next hand: blinds ${stakesText(view.next_stakes)}` : view.level && stakesText(view),
      levelTime,
      view.level && `${staged.standings.filter(({ place }) => place === null).length} left`,
    ].filter(Boolean),
  );
</script>

<div>
  {#if facts.length > 0}
    <div class={["facts row", { news: view.paused || view.next_stakes }]}>
      <p>{facts.join(" · ")}</p>
      {#if offerOf(legal, "resume")}
        <div {@attach guardNewControls()}>
          <button class="button small primary" onclick={() => act({ type: "resume" })}> Resume </button>
        </div>
      {/if}
    </div>
  {/if}
  <div role="status">
    {#if asking?.request}
      {const player = $derived(asking.player)}
      {#key player}<div class="request row" {@attach guardNewControls()}>
          <p class="grow">
            <strong>{shortName(nameOf(player))}</strong> asks for {chips(asking.request.amount)}
            {#if requests.length > 1}({requests.length - 1} more waiting){/if}
          </p>
          <button class="button small" onclick={() => act({ type: "decline", player })}> Decline </button>
          <button class="button small primary" onclick={() => act({ type: "approve", player })}>
            Approve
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
  .request {
    border-bottom: 2px solid var(--accent);
    overflow-wrap: anywhere;
  }
  .request p {
    max-width: 20rem;
  }
</style>
