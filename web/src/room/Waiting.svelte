<script lang="ts">
  import type { Seat } from "@parlor/client";
  import { m } from "#messages";
  import { list } from "../app/formats";
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Deferred from "../widgets/Deferred.svelte";
  import AddBots from "./AddBots.svelte";
  import Invite from "./Invite.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { nameIn } from "./members";
  import People from "./People.svelte";

  import Terms from "./Terms.svelte";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
  const { game, least_players, host, you } = $derived(room.lobby);
  const expected = $derived(room.seated.filter(({ expected, player }) => expected && player !== you));
  const missing = $derived(least_players - room.seated.length + expected.length);
  const progress = $derived.by(() => {
    const late = list(expected.map(({ name }) => name));
    if (missing > 0)
      return late
        ? m.waiting_for_late_to_come({ count: expected.length, late })
        : m.waiting_for_count_more_players({ count: missing });
    if (expected.some(({ player }) => player === host))
      return m.waiting_for_name_after_minute({ name: nameIn(room.lobby, host) });
    if (!room.hosting) return m.waiting_for_name_to_start({ name: nameIn(room.lobby, host) });
    return late
      ? m.not_back_yet_late_you_can_start({ late })
      : m.count_at_table_ready_when({ count: room.seated.length });
  });
  // The stage reports a table that does not load.
  const loading = $derived(catalog.load(game).catch(() => undefined));

  async function chooseSeat(seat: Seat) {
    await session.api.chooseSeat(room.id, seat);
  }
</script>

<div class="scroller">
  <div class="columns">
    <div class="terms"><Terms lobby={room.lobby} /></div>
    {#await loading then module}
      {#if module?.Preparation}
        <div class="preparation">
          <module.Preparation
            room={room.id}
            lobby={room.lobby}
            options={room.lobby.options}
            seat={room.state.seat}
            {chooseSeat}
          />
        </div>
      {/if}
    {/await}
    <section class="panel stack">
      <h2>{m.invite_your_friends()}</h2>
      <Invite {room} />
    </section>
    <section class={["panel stack", { first: !room.hosting }]}>
      <h2>{m.whos_here()}</h2>
      <People {room} />
    </section>
  </div>
</div>

<div class="start">
  <p role="status">{progress}</p>
  <AddBots {room} />
  {#if room.may("start")}
    <button
      class="button primary"
      disabled={missing > 0 || task.busy}
      onclick={() => task.run(() => session.api.start(room.id))}
    >
      {m.start_the_game()}
    </button>
  {/if}
  {#if room.state.seat === null}<div class="row watching">
      <Deferred load={() => import("./TakeSeat.svelte")} props={{ room }} />
    </div>{/if}
</div>

<style>
  .scroller {
    position: relative;
    display: grid;
    flex: 1;
    padding: var(--space-3);
    overflow-y: auto;
    background: radial-gradient(44rem 30rem at 50% 0, var(--glow), transparent) no-repeat;
  }
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    width: 100%;
    max-width: 52rem;
    margin: 0 auto auto;
  }
  .preparation:empty {
    display: none;
  }
  .watching {
    justify-content: center;
  }
  .terms,
  .preparation {
    grid-column: 1 / -1;
    order: -2;
  }
  .first {
    order: -1;
  }
  .start {
    display: grid;
    grid-template-columns: minmax(0, 24rem);
    justify-content: center;
    gap: var(--space-2);
    padding: var(--space-3);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  p {
    font-size: var(--text-sm);
    font-weight: 600;
    text-align: center;
  }

  @media (max-height: 30rem) and (min-width: 34rem) {
    .start {
      display: flex;
      align-items: center;
      padding: var(--space-1) var(--space-3);
    }
    .start > p {
      flex: 1 1 8rem;
      line-height: 1.2;
    }
    .start > button {
      flex: none;
    }
  }

  @media (min-width: 39rem) {
    .columns {
      grid-template-columns: repeat(2, minmax(0, 1fr));
      gap: var(--space-4);
      margin: auto;
    }
  }
</style>
