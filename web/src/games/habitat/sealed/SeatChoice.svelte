<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { m } from "#messages";
  import { mark } from "../../../app/formats";
  import Marked from "../../../widgets/Marked.svelte";
  import { recall, remember } from "../../../app/storage";
  import { explain } from "../../../app/explain.svelte";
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
    if ("problem" in file)
      return void (problem = m.habitat_problem_ask_dealer_for_yours({ problem: file.problem }));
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
          ? m.habitat_someone_else_has_loaded_file({ file: fileName(file.place) })
          : await explain(error);
    }
  }
</script>

<h2>{m.habitat_your_clue_file()}</h2>
{#if loaded}
  <p role="status"><Marked text={m.habitat_file_is_loaded_it_stays({ file: mark(fileName(seat)) })} /></p>
{:else}
  <p>
    <Marked text={m.habitat_your_seat_goes_with_file({ file: mark(fileName(seat)) })} />
  </p>
  <LoadButton onload={load} />
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{/if}
