<script lang="ts">
  import { m } from "#messages";
  import Switch from "../Switch.svelte";
  import type { Variant } from "../types";
  import { variantNames } from "../wording";
  import { type Draft, VARIANTS } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const games = { ...variantNames, dealers_choice: m.holdem_dealers_choice() };

  function allow(variant: Variant, on?: boolean) {
    draft.choices = VARIANTS.filter((it) => (it === variant ? on : draft.choices.includes(it)));
  }
</script>

<div class="choices" role="radiogroup" aria-label={m.holdem_game()}>
  {#each Object.entries(games) as [game, name] (game)}
    <label><input type="radio" name="variant" value={game} bind:group={draft.game} />{name}</label>
  {/each}
</div>
{#if draft.game === "dealers_choice"}
  <fieldset>
    <legend>{m.holdem_each_orbit_next_player_chooses()}</legend>
    {#each VARIANTS as variant, index (variant)}
      <Switch
        label={variantNames[variant]}
        problem={index === VARIANTS.length - 1 && draft.choices.length < 2
          ? m.holdem_allow_at_least_two_games()
          : undefined}
        bind:on={() => draft.choices.includes(variant), (on) => allow(variant, on)}
      />
    {/each}
  </fieldset>
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
</style>
