<script lang="ts">
  import { TERRAINS } from "../clues";
  import Building from "./Building.svelte";
  import Piece from "./Piece.svelte";
  import Tile from "./Tile.svelte";

  const viewBox = "-31 -28 62 56";
</script>

<ul aria-label="Legend">
  {#each TERRAINS as terrain (terrain)}
    <li><svg {viewBox} aria-hidden="true"><Tile {terrain} /></svg>{terrain}</li>
  {/each}
  {#each ["bear", "cougar"] as const as animal (animal)}
    <li>
      <svg {viewBox} aria-hidden="true"><Tile terrain="desert" animals={[animal]} /></svg>{animal} territory
    </li>
  {/each}
  {#each ["stone", "shack"] as const as kind (kind)}
    <li><svg viewBox="-13 -13 26 26" aria-hidden="true"><Building {kind} color="white" /></svg>{kind}</li>
  {/each}
  {#each [["disc", "could be"], ["cube", "cannot be"]] as const as [kind, meaning] (kind)}
    <li><svg viewBox="-13 -13 26 26" aria-hidden="true"><Piece {kind} index={0} /></svg>{kind}: {meaning}</li>
  {/each}
</ul>
<p class="muted">Structures are marked W for white, G for green, B for blue and K for black.</p>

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
