<script lang="ts">
  import type { Api } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";
  import type { LiveRoom } from "../room/live-room.svelte";

  /** While a bot is chosen, the page asks the server what it would do, and does that. */
  let { room, api, bot = $bindable() }: { room: LiveRoom; api: Api; bot?: string } = $props();

  const PAUSE_MS = 400;
  const isAwaited = $derived(room.legal.some(({ optional }) => !optional));

  $effect(() => {
    if (!bot || !isAwaited) return;
    let isBusy = false;
    async function move() {
      if (isBusy) return;
      isBusy = true;
      const action = await api.suggest(room.id, bot).catch(() => null);
      if (action) await room.act(action);
      isBusy = false;
    }
    const timer = setInterval(() => void move(), PAUSE_MS);
    return () => clearInterval(timer);
  });
</script>

<select aria-label="Played by" bind:value={() => bot ?? "", (chosen) => (bot = chosen)}>
  <option value="">You</option>
  {#each catalog.summary(room.lobby.game)?.bots ?? [] as kind (kind)}<option value={kind}>
      Bot: {kind}
    </option>{/each}
</select>

<style>
  select {
    width: auto;
    min-height: 1.75rem;
    padding-inline: var(--space-1);
    font-size: var(--text-sm);
  }
</style>
