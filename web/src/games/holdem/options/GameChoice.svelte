<script lang="ts">
  import Switch from "../Switch.svelte";
  import type { Variant } from "../types";
  import { variantNames } from "../wording";
  import { type Draft, VARIANTS } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const games = { ...variantNames, dealers_choice: "Dealer’s choice" };

  function allow(variant: Variant, on?: boolean) {
    draft.choices = VARIANTS.filter((it) => (it === variant ? on : draft.choices.includes(it)));
  }
</script>

<div class="choices" role="radiogroup" aria-label="Game">
  {#each Object.entries(games) as [game, name] (game)}
    <label><input type="radio" name="variant" value={game} bind:group={draft.game} />{name}</label>
  {/each}
</div>
{#if draft.game === "dealers_choice"}
  <fieldset>
    <legend>Each orbit, the next player chooses from</legend>
    {#each VARIANTS as variant, index (variant)}
      <Switch
        label={variantNames[variant]}
        problem={index === VARIANTS.length - 1 && draft.choices.length < 2
          ? "Allow at least two games."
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
