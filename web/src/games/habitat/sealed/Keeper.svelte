<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../../../app/formats";
  import Marked from "../../../widgets/Marked.svelte";
  import { session } from "../../../app/session.svelte";
  import { recall, remember } from "../../../app/storage";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { MapIndex } from "../clues";
  import type { Habitat } from "../game";
  import type { Namer } from "../story";
  import type { Action, Clue, Seat } from "../types";
  import { fileName, readClueFile, storageKey } from "./clue-file";
  import { keeperAction } from "./keeper-action";
  import LoadButton from "./LoadButton.svelte";

  interface Props extends Pick<TableProps<Habitat>, "room" | "view" | "legal" | "act"> {
    seat: Seat;
    mapIndex: MapIndex;
    name: Namer;
    /** The player's clues: null until they have a keeper, and empty if that is a process. */
    onclues: (clues: Clue[] | null) => void;
  }

  /** Holds a sealed room's clue in this browser, and answers for it. */
  let { room, view, legal, act, seat, mapIndex, name, onclues }: Props = $props();
  const RETRY_MS = 2000;
  const BY_PROCESS = "process";

  const key = $derived(storageKey(room, seat));
  let stored = $derived(recall(key));
  let problem = $state("");
  let explaining = $state(false);
  let field = $state<HTMLTextAreaElement>();
  let copied = $state(false);
  let sent = $state("");
  const commitments = $derived(view.players.map((player) => player.commitments));
  const place = $derived(view.players.findIndex((player) => player.seat === seat));
  const openings = $derived.by(() => {
    const read = readClueFile(stored ?? "", commitments);
    return "problem" in read || read.place !== place ? [] : read.openings;
  });
  const file = $derived(fileName(place));
  const command = $derived(
    `PARLOR_TOKEN=${session.token} parlor habitat keeper --url ${location.origin} --room ${room} --clue ${file}`,
  );

  $effect(() =>
    onclues(openings.length > 0 || stored === BY_PROCESS ? openings.map(({ clue }) => clue) : null),
  );

  $effect(() => {
    const action = keeperAction(legal, openings, mapIndex);
    const waitKey = action ? JSON.stringify([view.tokens.length, view.waiting, action.type]) : "";
    if (waitKey === sent) return;
    sent = waitKey;
    if (action) void send(action);
  });

  async function send(action: Action) {
    if (!(await act(action, { quiet: true }))) setTimeout(() => (sent = ""), RETRY_MS);
  }

  // Unlike the clipboard API, this works over plain HTTP too.
  function copy() {
    field?.select();
    copied = document.execCommand("copy");
  }

  function store(text: string) {
    remember(key, (stored = text));
    explaining = false;
    problem = "";
  }

  function load(text: string) {
    const read = readClueFile(text, commitments);
    if ("problem" in read) problem = m.habitat_problem_you_need_this_deals({ problem: read.problem, file });
    else if (read.place === place) store(text);
    else {
      const owner = name({ seat: view.players[read.place]?.seat ?? seat });
      problem = m.habitat_that_is_file_and_game({ file: fileName(read.place), owner, file2: file });
    }
  }
</script>

{#if openings.length === 0 && view.findings === null}
  <div class="keeper">
    {#if problem}
      <p class="problem" role="alert">{problem}</p>
    {:else if stored === BY_PROCESS}
      <p class="muted">{m.habitat_your_keeper_process_answers_check({ file })}</p>
    {:else}
      <p class="muted">
        <Marked text={m.habitat_sealed_room_load_file_it_stays({ file: mark(file) })} />
      </p>
    {/if}
    <div class="row">
      <LoadButton onload={load} />
      <button class="button small" onclick={() => (explaining = true)}>{m.habitat_use_a_process()}</button>
    </div>
    {#if stored === BY_PROCESS && legal.some(({ type }) => type === "no_space")}
      <button class="button small" onclick={() => act({ type: "no_space" })}>
        {m.habitat_i_have_no_space_for_it()}
      </button>
    {/if}
  </div>
{/if}

{#if explaining}
  <Dialog title={m.habitat_run_your_own_keeper()} onclose={() => (explaining = false)}>
    <p>{m.habitat_keeper_process_answers_for_you_even()}</p>
    <label class="field">
      {m.habitat_command()}
      <textarea bind:this={field} readonly rows="5" value={command}></textarea>
    </label>
    <p class="muted">{m.habitat_it_holds_your_login_token()}</p>
    <button class="button" onclick={copy}>{copied ? m.habitat_copied() : m.habitat_copy()}</button>
    <button class="button primary" onclick={() => store(BY_PROCESS)}>{m.habitat_it_is_running()}</button>
  </Dialog>
{/if}

<style>
  .keeper {
    display: grid;
    gap: var(--space-1);
  }
  textarea {
    padding: var(--space-2);
    font-family: var(--font-mono);
  }
</style>
