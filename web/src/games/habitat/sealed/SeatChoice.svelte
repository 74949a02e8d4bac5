<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { recall, remember } from "../../../app/storage";
  import { explain } from "../../../app/explain";
  import type { PreparationProps } from "../../game";
  import { commitmentsBySeat } from "../files";
  import type { Habitat } from "../game";
  import type { Seat } from "../types";
  import { fileName, readClueFile, storageKey } from "./clue-file";
  import LoadButton from "./LoadButton.svelte";

  interface Props extends Pick<PreparationProps<Habitat>, "room" | "chooseSeat"> {
    seat: Seat;
    /** The text of the sealed map. */
    map: string;
  }

  /** Before the start, takes a player's clue file and moves them to its seat. */
  let { room, seat, map, chooseSeat }: Props = $props();
  let problem = $state("");
  /** The seat whose file was loaded on this visit. */
  let chosen = $state<Seat>();
  const loaded = $derived(chosen === seat || recall(storageKey(room, seat)) !== null);

  async function load(text: string) {
    const file = readClueFile(text, commitmentsBySeat(map));
    if ("problem" in file) return void (problem = `${file.problem} Ask the dealer for yours.`);
    problem = "";
    // It is stored first, because the host may start as soon as the seat has changed.
    remember(storageKey(room, file.place), text);
    try {
      await chooseSeat(file.place);
      chosen = file.place;
    } catch (error) {
      remember(storageKey(room, file.place), null);
      problem =
        error instanceof ParlorError && error.code === "seat_taken"
          ? `Someone else has loaded ${fileName(file.place)}. Ask the dealer which file is yours.`
          : explain(error);
    }
  }
</script>

<h2>Your clue file</h2>
{#if loaded}
  <p role="status"><b>{fileName(seat)}</b> is loaded. It stays in this browser until the game ends.</p>
{:else}
  <p>
    Your seat goes with <b>{fileName(seat)}</b>. If the dealer sent you another number, load that file before
    the start, and you move to its seat.
  </p>
  <LoadButton onload={load} />
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{/if}
