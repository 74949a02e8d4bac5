<script lang="ts">
  import { m } from "#messages";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Problem from "../widgets/Problem.svelte";

  let { pathOf = roomPath, verb }: { pathOf?: typeof roomPath; verb?: string } = $props();
  let typed = $state("");
  const task = new Task();
  /** The room in a link, which may have come with a whole message around it. */
  const linked = $derived(/\/r\/(\w+)(?:#(\w+))?/.exec(typed.toLowerCase()));
  const club = $derived(/\/c\/\w+(#\w+)?/.exec(typed.toLowerCase())?.[0]);

  async function find() {
    if (club) return router.go(club);
    router.go(
      pathOf(linked ? { id: linked[1] ?? "", invite: linked[2] } : await session.api.findCode(typed)),
    );
  }
</script>

<form class="panel" onsubmit={task.submit(find)}>
  {#if !verb}<h2>{m.joining_friends()}</h2>{/if}
  <div class="field">
    <div class="row">
      <input
        bind:value={typed}
        class={{ code: typed && !linked && !club }}
        aria-label={m.room_code_or_link()}
        placeholder={m.code_or_link()}
        required
        data-errors="no_such_code"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck="false"
        enterkeyhint="go"
      />
      <button class="button primary" disabled={task.busy}>{verb ?? m.join()}</button>
    </div>
    <Problem {task} />
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    align-items: center;
    gap: var(--space-2) var(--space-5);
    padding: var(--space-3);
  }
  button {
    font-size: var(--text-md);
  }
  .code {
    font-family: var(--font-mono);
    letter-spacing: 0.15em;
    text-transform: uppercase;
  }
</style>
