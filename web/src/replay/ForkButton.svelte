<script lang="ts">
  import type { Seq } from "@parlor/client";
  import { m } from "#messages";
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
  title={m.replay_from_any_moment_with_gold()}
  disabled={task.busy}
  onclick={() => (nearest === wanted ? task.run(fork) : go(nearest))}
>
  {nearest === wanted ? m.replay_play_on_from_here() : m.replay_go_to_gold_mark_to_play()}
</button>

<style>
  button {
    flex: 0 1 auto;
    min-width: 0;
    line-height: 1.1;
    white-space: normal;
  }
</style>
