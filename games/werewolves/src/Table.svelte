<script lang="ts">
  import type { Seat } from "@parlor/game";
  import { act } from "@parlor/game/svelte";
  import Clock from "./Clock.svelte";
  import Person from "./Person.svelte";
  import Picture from "./Picture.svelte";
  import RoleCard from "./RoleCard.svelte";
  import type { Action } from "./state";
  import { nameAt, news, prompt, sayer, title, type Moment } from "./wording";

  /** The second tap of a double tap must not press a button of the next phase. */
  const GUARD_MS = 450;

  let { moment }: { moment: Moment } = $props();
  let picked = $state<Seat>();
  let isCardOpen = $state(false);
  let isGuarded = $state(true);

  const { view, legal, seat, clocks, status } = $derived(moment);
  const say = $derived(sayer(moment));
  const { village, votes } = $derived(view.shared);
  const isNight = $derived(status === "finished" || ["roles", "night", "dusk"].includes(view.phase ?? ""));
  const offerFor = (target?: Seat | null) => legal.find((offer) => "seat" in offer && offer.seat === target);
  const [ready, chosen, abstain] = $derived([
    legal.find(({ type }) => type === "ready"),
    offerFor(picked),
    offerFor(null),
  ]);
  const standing = $derived(
    view.phase === "night" ? view.own?.choice : view.phase === "day" ? votes[seat ?? -1] : null,
  );
  const selected = $derived(chosen ? picked : status === "playing" ? standing : null);

  $effect(() => {
    const timer = setTimeout(() => (isGuarded = false), GUARD_MS);
    return () => clearTimeout(timer);
  });

  async function send(action?: Action) {
    if (action && (await act(action))) [picked, isCardOpen] = [undefined, false];
  }
</script>

<main class={isNight ? "night" : "day"} data-phase={status === "finished" ? "end" : view.phase}>
  <header>
    <h1><Picture name={isNight ? "moon" : "sun"} /> {title(moment)}</h1>
    {#if clocks[0]}<Clock endsAt={clocks[0].endsAt} label={say("time_left")} />{/if}
  </header>
  <section class="news">
    <h2>{news(moment)}</h2>
    <p>{prompt(moment, isCardOpen)}</p>
  </section>
  <ul
    aria-label={say("title.roles")}
    style:--columns={village.length > 9 ? 4 : 3}
    class={{ crowd: village.length > 12 }}
  >
    {#each village as villager (villager.seat)}
      <li>
        <Person
          {moment}
          {villager}
          showsSecrets={isCardOpen}
          selected={selected === villager.seat}
          onselect={offerFor(villager.seat) && (() => (picked = villager.seat))}
        />
      </li>
    {/each}
  </ul>
  {#if view.own && status === "playing"}
    <footer>
      <RoleCard {moment} own={view.own} bind:open={isCardOpen} />
      <div class="actions">
        {#if ready}
          <button class="primary" disabled={isGuarded} onclick={() => send(ready)}>
            {say(view.phase === "roles" ? "i_know_my_role" : "go_on")}
          </button>
        {:else if legal.length > 0}
          {#if view.phase === "day"}
            <button disabled={isGuarded || !abstain} onclick={() => send(abstain)}>{say("abstain")}</button>
          {/if}
          <button class="primary" disabled={isGuarded || !chosen} onclick={() => send(chosen)}>
            {#if chosen && picked !== undefined}{say(
                view.phase === "night" ? "choose_name" : "vote_for_name",
                { name: nameAt(moment, picked) },
              )}
            {:else}{say(
                standing === undefined || view.phase === "night" ? "tap_someone" : "tap_to_change",
              )}{/if}
          </button>
        {/if}
      </div>
    </footer>
  {/if}
</main>

<style>
  main {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 44rem);
    justify-content: center;
    gap: 0.5rem;
    height: 100vh;
    padding: 0.6rem 0.75rem;
    animation: begin 600ms ease-out;
  }
  .night {
    --tile: #ffffff14;
    --line: #ffffff1f;
    --line-strong: #ffffff59;
    --muted: #c9c5e6;
    --accent: var(--gold);
    --on-accent: var(--ink);
    background:
      radial-gradient(1.5px 1.5px at 38% 3%, #fff9, transparent),
      radial-gradient(1.5px 1.5px at 63% 7%, #fff9, transparent),
      radial-gradient(1.5px 1.5px at 6% 16%, #fff9, transparent),
      radial-gradient(1.5px 1.5px at 94% 21%, #fff9, transparent),
      radial-gradient(circle at 50% -10%, #3a3478, var(--ink) 70%);
    color: #fff8ea;
  }
  .day {
    --tile: #fffcf6d9;
    --line: #2b1e181f;
    --line-strong: #96846c;
    --muted: #5c4c40;
    --accent: #a8382a;
    --on-accent: #fffaf2;
    background: linear-gradient(#ffe2a8, #f8f1e5 45%, #dfe8c8);
    color: #2b1e18;
  }
  header,
  h1 {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }
  h1 {
    color: var(--accent);
    font: 700 1.25rem var(--display);
  }
  .news {
    align-content: center;
    min-height: 3.9rem;
    text-align: center;
    text-wrap: balance;
  }
  h2 {
    font: 700 1.15rem / 1.2 var(--display);
  }
  p {
    color: var(--muted);
    font-size: 0.9rem;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    place-content: safe center;
    gap: 0.4rem;
    padding: 0.2rem;
    overflow-y: auto;
    list-style: none;
  }
  .crowd {
    font-size: 0.85rem;
  }
  li {
    width: calc((100% + 0.4rem) / var(--columns) - 0.41rem);
  }
  footer {
    display: grid;
    align-content: end;
    gap: 0.5rem;
  }
  .actions {
    display: flex;
    gap: 0.5rem;
    height: 2.9rem;
  }
  .actions button {
    padding-inline: 0.9rem;
    border-radius: 0.8rem;
    background: var(--tile);
    box-shadow: inset 0 0 0 1px var(--line-strong);
    font-weight: 700;
  }
  .actions .primary {
    flex: 1;
    min-width: 0;
    overflow: hidden;
    background: var(--accent);
    box-shadow: none;
    color: var(--on-accent);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .actions :disabled {
    opacity: 0.5;
  }
  @keyframes begin {
    from {
      opacity: 0.3;
    }
  }

  @media (min-width: 40rem) and (min-height: 36rem) {
    ul {
      font-size: 1.35rem;
    }
    .crowd {
      font-size: 1.05rem;
    }
    h2 {
      font-size: 1.6rem;
    }
    footer {
      grid-template-columns: 1fr 1fr;
      align-items: center;
    }
    .actions:not(:has(button)) {
      display: none;
    }
  }
  @media (orientation: landscape) {
    :global([data-display="shared"]) main {
      grid-template-columns: minmax(0, 1fr);
    }
    :global([data-display="shared"]) ul {
      font-size: 1.2rem;
    }
    :global([data-display="shared"]) li {
      --columns: 4;
    }
    :global([data-display="shared"]) .crowd {
      font-size: 0.95rem;
    }
  }
  @media (max-height: 24rem) and (min-width: 30rem) {
    main {
      grid-template: auto minmax(0, 1fr) auto / 15.5rem minmax(0, 1fr);
      gap: 0.25rem 0.6rem;
      padding-block: 0.4rem;
    }
    ul {
      grid-area: 1 / 2 / 4;
    }
    .news {
      min-height: 0;
      overflow-y: auto;
    }
    h2 {
      font-size: 1rem;
    }
  }
</style>
