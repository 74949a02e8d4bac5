<script lang="ts">
  import type { Seq } from "@parlor/client";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import type { Playhead } from "./playhead.svelte";

  /** Forks the game, or else goes to the nearest moment at which it can. */
  let { playhead, go }: { playhead: Playhead; go: (seq: Seq) => void } = $props();
  const task = new Task({ toast: true });

  const { id, wanted, forks } = $derived(playhead);
  const nearest = $derived.by(() => {
    const before = forks.findLast(([first]) => first <= wanted);
    return before ? Math.min(before[1], wanted) : (forks[0]?.[0] ?? wanted);
  });

  async function fork() {
    router.go(roomPath(await session.api.fork(id, wanted)));
  }
</script>

<button
  class={["button small", { primary: nearest === wanted }]}
  title="From any moment with a gold mark, you can play on in a new, unranked room."
  disabled={task.busy}
  onclick={() => (nearest === wanted ? task.run(fork) : go(nearest))}
>
  {nearest === wanted ? "Play on from here" : "Go to a gold mark to play on"}
</button>

<style>
  button {
    flex: 0 1 auto;
    min-width: 0;
    line-height: 1.1;
    white-space: normal;
  }
</style>
