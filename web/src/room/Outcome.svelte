<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { list, numeral } from "../app/formats";
  import { catalog } from "../app/catalog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { inOwnLanguage } from "./story";

  let { room, children }: { room: LiveRoom; children?: Snippet } = $props();
  const { winners, you, ending, game, result } = $derived(room.lobby);
  const names = (players: number[]) => list(players.map((it) => room.nameOf(it)));
  const scores = $derived(result?.scores.toSorted(([, one], [, other]) => other - one) ?? []);

  const headline = $derived.by(() => {
    if (result?.headline) return inOwnLanguage(room.lobby, result.headline, result.phrase);
    if (ending === "played_out" && catalog.summary(game)?.daily) return m.the_day_is_over();
    if (winners.length === 0) return ending === "played_out" ? m.nobody_wins() : m.game_over();
    if (winners.length === 1 && winners[0] === you) return m.you_win();
    return m.names_win({ count: winners.length, names: names(winners) });
  });
</script>

<div class="row" role="alert">
  {#if winners.length > 0}<span class="trophy"><Icon name="trophy" /></span>{/if}
  <div class="words">
    <h2>{headline}</h2>
    {#each result?.teams ?? [] as { name, phrase, players, score }, index (index)}
      <p class="muted">
        <strong>
          {inOwnLanguage(room.lobby, name, phrase)}{score === null ? "" : ` (${numeral(score)})`}:
        </strong>
        {names(players)}
      </p>
    {/each}
    {#if scores.length > 0}
      <p class="muted">
        {scores.map(([player, score]) => `${room.nameOf(player)}: ${numeral(score)}`).join(" · ")}
      </p>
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
