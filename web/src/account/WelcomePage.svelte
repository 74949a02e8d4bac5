<script lang="ts">
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Page from "../widgets/Page.svelte";
  import Problem from "../widgets/Problem.svelte";
  import NameField from "./NameField.svelte";

  // The link holds a registration code, with which a newcomer to a private server becomes a guest.
  let name = $state("");
  const task = new Task();
  const [code = ""] = new URLSearchParams(router.invite).keys();

  async function enter() {
    await session.identify(name, undefined, code);
    history.replaceState(null, "", "/");
    router.sync();
  }
</script>

<Page title="Welcome" narrow>
  <form class="panel stack" onsubmit={task.submit(enter)}>
    <h1>Welcome</h1>
    <p>This link lets you start games here. Friends then come in by a game’s invitation.</p>
    <NameField bind:name />
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>Come in</button>
  </form>
</Page>
