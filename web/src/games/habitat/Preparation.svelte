<script lang="ts">
  import { m } from "#messages";
  import type { PreparationProps } from "../game";
  import type { Habitat } from "./game";
  import SeatChoice from "./sealed/SeatChoice.svelte";

  let { room, lobby, options, seat, chooseSeat }: PreparationProps<Habitat> = $props();
  const seated = $derived(lobby.members.filter((member) => member.seat !== null).length);
  // A room that was made over the API may leave the number of players open.
  const threeForFourClues = $derived(options.puzzle !== null && lobby.least_players === 2 && seated === 3);
</script>

{#if options.sealed !== null && seat !== null}
  <section class="panel stack"><SeatChoice {room} {seat} map={options.sealed} {chooseSeat} /></section>
{:else if threeForFourClues}
  <p class="panel problem" role="status">{m.habitat_this_puzzle_is_for_two()}</p>
{/if}
