<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { m } from "#messages";
  import type { Unit } from "../../app/amounts";
  import type { Clock } from "../game";
  import Centre from "./Centre.svelte";
  import { type Chances, chanceText } from "./chances";
  import ChipPile from "./ChipPile.svelte";
  import Cloth from "./Cloth.svelte";
  import { buttonPoint, fromViewer, buttonSize, layOut } from "./geometry";
  import { at, travel } from "./motion";
  import { outcome } from "./outcome";
  import SeatPlate from "./SeatPlate.svelte";
  import { players, type Scene } from "./staging";
  import type { Player } from "./types";
  import { shortChips } from "./wording";

  interface Props {
    scene: Scene;
    chances: Chances | undefined;
    unit?: Unit;
    lobby: RoomLobby;
    clock: Clock<unknown> | undefined;
    nameOf: (player: Player) => string;
  }

  const { scene, chances, unit, lobby, clock, nameOf }: Props = $props();
  const { view, history, finished } = $derived(scene);
  const viewer = $derived(view.table_seat);
  // A bet has no space for a symbol.
  const betUnit = $derived(unit && { ...unit, symbol: "" });

  /** Text keeps this size on the screen, however far the table is scaled down. */
  const LEAST_TEXT_PX = 11;
  const TWO_LINES_HEIGHT = 40;

  const room = $state({ width: 0, height: 0 });
  const seated = $derived(fromViewer(players(view), viewer));
  const layout = $derived(layOut(room, seated.length));
  // A taller pile would reach the stack above it.
  const chipsInPile = $derived(layout.compact ? 2 : 3);
  const placed = $derived(seated.map((seat, index) => ({ seat, place: layout.places[index]! })));
  const result = $derived(outcome(view, history, nameOf, unit));
  const winning = $derived(result?.cards ?? []);
  // A result with several pots, or of three lines, takes the space of the chips and the button.
  let captionHeight = $state(0);
  const longResult = $derived(result && (result.sidePots !== null || captionHeight > TWO_LINES_HEIGHT));
  const buttonIsDead = $derived(!seated.some((it) => it.seat === view.button));
  const button = $derived(
    buttonPoint(
      layout,
      seated.map((it) => it.seat),
      view.button,
    ),
  );

  function isAway(player: Player): boolean {
    if (lobby.status === "finished") return false;
    return lobby.members.some((it) => it.player === player && it.bot === null && it.presence !== "here");
  }
</script>

<div class="room" bind:clientWidth={room.width} bind:clientHeight={room.height}>
  {#if room.width > 0}
    <div
      class="table"
      style:width="{layout.width}px"
      style:height="{layout.height}px"
      style:scale={layout.scale}
      style:--least-text="{LEAST_TEXT_PX / layout.scale}px"
    >
      <Cloth {layout} />
      <Centre
        {view}
        {layout}
        {result}
        {unit}
        bind:captionHeight
        own={seated.find((it) => it.seat === viewer && it.involvement !== "folded")}
      />
      <!-- On a table that is scaled down, the winnings need the button's space too. -->
      {#if !longResult && !(result && layout.scale < 1)}
        <span
          class={["at dealer", { dead: buttonIsDead }]}
          style={at(button)}
          style:--size="{buttonSize}px"
          role="img"
          aria-label={buttonIsDead ? m.holdem_dealer_button_on_empty_seat() : m.holdem_dealer_button()}
        >
          D
        </span>
      {/if}
      {#each placed as { seat, place } (`${view.table} ${seat.seat} ${seat.player}`)}
        {const own = $derived(seat.seat === viewer)}
        {const size = $derived(own ? layout.ownSeat : layout.seat)}
        <div
          class="at place"
          style={at(place.seat)}
          style:width="{size.width}px"
          style:height="{size.height}px"
        >
          <SeatPlate
            {seat}
            {own}
            compact={layout.compact}
            {clock}
            {winning}
            name={nameOf(seat.player)}
            away={isAway(seat.player)}
            {view}
            {unit}
            {finished}
            chance={chanceText(chances, view, seat.seat)}
            dealer={{ x: layout.board.x - place.seat.x, y: layout.board.y - place.seat.y }}
          />
        </div>
        {#if seat.bet > 0}
          <span
            class="at bet"
            style={at(place.bet)}
            in:travel={{ home: place.bet, away: place.seat }}
            out:travel={{ home: place.bet, away: layout.pot }}
          >
            <ChipPile amount={seat.bet} most={chipsInPile} />{shortChips(seat.bet, betUnit, 10_000)}
          </span>
        {/if}
        {#if seat.won > 0 && !longResult}
          <span
            class="at bet winnings"
            style={at(place.bet)}
            in:travel={{ home: place.bet, away: layout.pot, delay: 350 }}
            out:travel={{ home: place.bet, away: place.seat }}
          >
            <ChipPile amount={seat.won} most={chipsInPile} />{shortChips(seat.won, betUnit, 10_000)}
          </span>
        {/if}
      {/each}
    </div>
  {/if}
</div>

<style>
  .room {
    position: absolute;
    inset: 0;
    color: var(--on-felt);
    font-variant-numeric: tabular-nums;
    user-select: none;
  }
  .table {
    top: 50%;
    left: 50%;
  }
  .table,
  .table :global(.at) {
    position: absolute;
    translate: -50% -50%;
  }
  .dealer {
    width: var(--size);
    border-radius: 50%;
    background: #fffdf4;
    color: #2b1e18;
    font: 800 max(11px, var(--least-text)) / var(--size) var(--font-body);
    text-align: center;
    box-shadow:
      0 2px 0 #b5a98f,
      0 3px 4px #0008;
    transition:
      left var(--slow) var(--ease),
      top var(--slow) var(--ease);
  }
  .dead {
    opacity: 0.6;
  }
  .bet {
    display: flex;
    align-items: center;
    gap: 2px;
    padding-right: 4px;
    border-radius: 9px;
    background: #06201699;
    font-size: max(11px, var(--least-text));
    font-weight: 700;
    line-height: 17px;
  }
  .winnings {
    color: #ffd98a;
  }
</style>
