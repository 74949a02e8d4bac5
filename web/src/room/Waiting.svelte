<script lang="ts">
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Invite from "./Invite.svelte";
  import { nameIn, type LiveRoom } from "./live-room.svelte";
  import People from "./People.svelte";
  import TakeSeat from "./TakeSeat.svelte";
  import Terms from "./Terms.svelte";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
  const missing = $derived(room.lobby.least_players - room.seated.length);
  const progress = $derived.by(() => {
    if (missing > 0) return `Waiting for ${missing} more ${missing === 1 ? "player" : "players"}`;
    return room.hosting
      ? `${room.seated.length} at the table. Ready when you are.`
      : `Waiting for ${nameIn(room.lobby, room.lobby.host)} to start`;
  });
</script>

<div class="scroller">
  <div class="columns">
    <div class="terms"><Terms lobby={room.lobby} /></div>
    <section class="panel stack">
      <h2>Invite your friends</h2>
      <Invite {room} />
    </section>
    <section class={["panel stack", { first: !room.hosting }]}>
      <h2>Who’s here</h2>
      <People {room} />
    </section>
  </div>
</div>

<div class="start">
  <p role="status">{progress}</p>
  {#if room.hosting}
    <button
      class="button primary"
      disabled={missing > 0 || task.busy}
      onclick={() => task.run(() => session.api.start(room.id))}
    >
      Start the game
    </button>
  {/if}
  <TakeSeat {room} />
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
  .terms {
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

  @media (min-width: 44rem) {
    .columns {
      grid-template-columns: repeat(2, minmax(0, 1fr));
      gap: var(--space-4);
      margin: auto;
    }
  }
</style>
