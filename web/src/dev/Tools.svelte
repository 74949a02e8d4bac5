<script lang="ts">
  import type { Api, Seq } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";
  import { download } from "../app/download";
  import { explanation } from "../app/explain.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import type { LiveRoom } from "../room/live-room.svelte";
  import { savedTest } from "./saved-test";

  interface Props {
    room: LiveRoom;
    rooms: LiveRoom[];
    /** The maker's. */
    api: Api;
    /** Shows another room with the same people. */
    onmove: (room: string, isBack: boolean) => void;
  }

  const POLL_MS = 200;

  let { room, rooms, api, onmove }: Props = $props();
  let problem = $state("");
  const task = new Task({ toast: true });
  const { game, version, status } = $derived(room.lobby);
  const newest = $derived(catalog.summary(game)?.version);
  const trouble = $derived.by(() => {
    const unloaded = catalog.summary(game)?.problem;
    if (unloaded) return `These are still the earlier rules: ${unloaded}`;
    return problem || (room.failure && `${room.failure.message} The server’s terminal has the reason.`);
  });

  async function readToEnd() {
    const moves: Seq[] = [];
    for (let after = 0; ;) {
      const page = await api.secrets(room.id, after);
      moves.push(...page.moves);
      if (!page.more) return { ...page, moves };
      after = page.seq;
    }
  }

  async function stepBack() {
    const last = (await readToEnd()).moves.at(-1);
    if (last === undefined) return toasts.show("No move has been made yet.");
    onmove((await api.copy(room.id, last - 1)).id, true);
  }

  async function save() {
    const { seq, state } = await readToEnd();
    download(`position-${seq}.test.ts`, savedTest(state, rooms));
  }

  // A room keeps its script, so the page goes on in a copy that has the new one.
  async function takeNewest() {
    problem = "";
    onmove((await api.copy(room.id, (await readToEnd()).seq)).id, false);
  }

  $effect(() => {
    if (!version) return;
    const poll = setInterval(() => void catalog.refresh(), POLL_MS);
    return () => clearInterval(poll);
  });

  $effect(() => {
    if (version && newest && newest !== version)
      takeNewest().catch((error: unknown) => (problem = explanation(error)));
  });
</script>

<div class="row" data-repeatable>
  <button class="button small" disabled={task.busy} onclick={() => task.run(stepBack)}>Step back</button>
  <button
    class="button small"
    disabled={task.busy || room.clocks.length === 0}
    onclick={() => task.run(() => api.skipTimer(room.id))}
  >
    Skip the timer
  </button>
  {#if version}
    <button class="button small" disabled={task.busy || status !== "playing"} onclick={() => task.run(save)}>
      Save as a test
    </button>
  {/if}
  {#if trouble}<p class="problem" role="alert">{trouble}</p>{/if}
</div>

<style>
  div {
    flex-wrap: wrap;
    padding: var(--space-2) var(--space-2) 0;
  }
  p {
    flex-basis: 100%;
    overflow-wrap: anywhere;
  }
</style>
