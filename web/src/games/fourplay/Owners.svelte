<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { m } from "#messages";
  import FittedName from "../FittedName.svelte";
  import { QUADRANT_NAMES } from "./grid";
  import type { View } from "./types";

  /** The names along the top or the bottom of the board. */
  let { quadrants, owners, lobby }: { quadrants: number[]; owners: View["owners"]; lobby: RoomLobby } =
    $props();
</script>

<div class="owners">
  {#each quadrants as quadrant (quadrant)}
    {const owner = $derived(lobby.members.find(({ player }) => player === owners[quadrant]))}
    <p class="row" data-quadrant={quadrant}>
      <span class="visually-hidden">{QUADRANT_NAMES[quadrant]}:</span>
      {#if owner}
        <b><FittedName name={owner.name} /></b>
        {#if owner.player === lobby.you}<span class="tag you">{m.fourplay_you()}</span>
        {:else if owner.bot}<span class="tag">{m.fourplay_bot()}</span>
        {:else if owner.presence === "away"}<span class="tag">{m.fourplay_away()}</span>{/if}
      {:else}
        <span class="muted">{m.fourplay_free_seat()}</span>
      {/if}
    </p>
  {/each}
</div>

<style>
  .owners {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    height: 1.5rem;
    container-type: inline-size;
  }
  p {
    gap: 0.35rem;
    padding-inline: var(--space-1);
    font-size: var(--text-sm);
  }
  b {
    min-width: 0;
  }
  p:last-child {
    flex-direction: row-reverse;
  }
  p::before {
    flex: none;
    width: 0.65rem;
    height: 0.65rem;
    border-radius: 50%;
    background: var(--hue);
    content: "";
  }
  .you {
    background: var(--text);
    color: var(--bg);
  }
  /* Over a small board, the names need the whole width. */
  @container (width < 17rem) {
    .tag {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
