<script lang="ts">
  import type { Snippet } from "svelte";
  import { catalog } from "../app/catalog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { withNames } from "./story";

  let { room, children }: { room: LiveRoom; children?: Snippet } = $props();
  const { winners, you, ending, game, result } = $derived(room.lobby);
  const list = (players: number[]) => new Intl.ListFormat("en").format(players.map((it) => room.nameOf(it)));
  const scores = $derived(result?.scores.toSorted(([, one], [, other]) => other - one) ?? []);

  const headline = $derived.by(() => {
    if (result?.headline) return withNames(result.headline, room.nameOf);
    if (ending === "played_out" && catalog.summary(game)?.daily) return "The day is over";
    if (winners.length === 0) return ending === "played_out" ? "Nobody wins" : "Game over";
    if (winners.length === 1 && winners[0] === you) return "You win!";
    return `${list(winners)} ${winners.length === 1 ? "wins" : "win"}`;
  });
</script>

<div class="row" role="alert">
  {#if winners.length > 0}<span class="trophy"><Icon name="trophy" /></span>{/if}
  <div class="words">
    <h2>{headline}</h2>
    {#each result?.teams ?? [] as { name, players, score }, index (index)}
      <p class="muted">
        <strong>{withNames(name, room.nameOf)}{score === null ? "" : ` (${score})`}:</strong>
        {list(players)}
      </p>
    {/each}
    {#if scores.length > 0}
      <p class="muted">{scores.map(([player, score]) => `${room.nameOf(player)}: ${score}`).join(" · ")}</p>
    {/if}
    {@render children?.()}
  </div>
</div>

<style>
  .trophy {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--tap);
    height: var(--tap);
    margin-right: var(--space-1);
    border-radius: 50%;
    background: var(--gold);
    color: var(--on-gold);
  }
  .words {
    overflow-wrap: anywhere;
  }
</style>
