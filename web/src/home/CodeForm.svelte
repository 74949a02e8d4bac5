<script lang="ts">
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Problem from "../widgets/Problem.svelte";

  let code = $state("");
  const task = new Task();

  async function find() {
    router.go(roomPath(await session.api.findCode(code.trim())));
  }
</script>

<form class="panel" onsubmit={task.submit(find)}>
  <div>
    <h2>Joining friends?</h2>
    <p class="muted">Open their link, or type the code on their screen.</p>
  </div>
  <div class="row">
    <input
      bind:value={code}
      aria-label="Room code"
      placeholder="Room code"
      required
      autocomplete="off"
      autocapitalize="characters"
      spellcheck="false"
      enterkeyhint="go"
    />
    <button class="button primary" disabled={task.busy}>Join</button>
  </div>
  <Problem {task} />
</form>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: center;
    gap: var(--space-3);
  }
  input:not(:placeholder-shown) {
    font-family: var(--font-mono);
    letter-spacing: 0.15em;
    text-transform: uppercase;
  }
</style>
