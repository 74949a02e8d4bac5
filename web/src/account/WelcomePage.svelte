<script lang="ts">
  import { m } from "#messages";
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

<Page title={m.welcome()} narrow>
  <form class="panel stack" onsubmit={task.submit(enter)}>
    <h1>{m.welcome()}</h1>
    <p>{m.this_link_lets_you_start()}</p>
    <NameField bind:name />
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>{m.come_in()}</button>
  </form>
</Page>
