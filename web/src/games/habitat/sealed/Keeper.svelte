<script lang="ts">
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
    if ("problem" in read) problem = `${read.problem} You need this deal’s ${file}.`;
    else if (read.place === place) store(text);
    else {
      const owner = name({ seat: view.players[read.place]?.seat ?? seat });
      problem = `That is ${fileName(read.place)}, and the game began with ${owner} in that seat. Seats cannot change now. Pass it on unread, and ask the dealer for ${file}.`;
    }
  }
</script>

{#if openings.length === 0 && view.findings === null}
  <div class="keeper">
    {#if problem}
      <p class="problem" role="alert">{problem}</p>
    {:else if stored === BY_PROCESS}
      <p class="muted">Your keeper process answers. Check your own moves against {file}.</p>
    {:else}
      <p class="muted">
        Sealed room: load <b>{file}</b>. It stays in this browser until the game ends. Keep this page open, so
        that it can answer for you.
      </p>
    {/if}
    <div class="row">
      <LoadButton onload={load} />
      <button class="button small" onclick={() => (explaining = true)}>Use a process</button>
    </div>
    {#if stored === BY_PROCESS && legal.some(({ type }) => type === "no_space")}
      <button class="button small" onclick={() => act({ type: "no_space" })}>I have no space for it</button>
    {/if}
  </div>
{/if}

{#if explaining}
  <Dialog title="Run your own keeper" onclose={() => (explaining = false)}>
    <p>A keeper process answers for you even when this page is closed. Run this beside your clue file.</p>
    <label class="field">
      Command
      <textarea bind:this={field} readonly rows="5" value={command}></textarea>
    </label>
    <p class="muted">It holds your login token, so show it to nobody.</p>
    <button class="button" onclick={copy}>{copied ? "Copied" : "Copy"}</button>
    <button class="button primary" onclick={() => store(BY_PROCESS)}>It is running</button>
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
