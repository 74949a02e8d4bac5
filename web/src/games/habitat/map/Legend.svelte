<script lang="ts">
  import { m } from "#messages";
  import { TERRAINS } from "../clues";
  import { NAMES } from "../words";
  import Building from "./Building.svelte";
  import Piece from "./Piece.svelte";
  import Tile from "./Tile.svelte";

  const viewBox = "-31 -28 62 56";
</script>

<ul aria-label={m.habitat_legend()}>
  {#each TERRAINS as terrain (terrain)}
    <li><svg {viewBox} aria-hidden="true"><Tile {terrain} /></svg>{NAMES[terrain]}</li>
  {/each}
  {#each ["bear", "cougar"] as const as animal (animal)}
    <li>
      <svg {viewBox} aria-hidden="true"><Tile terrain="desert" animals={[animal]} /></svg>{NAMES[animal]}
    </li>
  {/each}
  {#each ["stone", "shack"] as const as kind (kind)}
    <li>
      <svg viewBox="-13 -13 26 26" aria-hidden="true"><Building {kind} color="white" /></svg>{NAMES[kind]}
    </li>
  {/each}
  {#each [["disc", m.habitat_could_be()], ["cube", m.habitat_cannot_be()]] as const as [kind, meaning] (kind)}
    <li>
      <svg viewBox="-13 -13 26 26" aria-hidden="true"><Piece {kind} index={0} /></svg>{NAMES[kind]}: {meaning}
    </li>
  {/each}
</ul>
<p class="muted">{m.habitat_structures_are_marked_w_for_white()}</p>

<style>
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-1);
    font-size: var(--text-sm);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  svg {
    flex: none;
    width: 2.2rem;
    height: 2rem;
  }
</style>
