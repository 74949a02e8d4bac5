<script lang="ts">
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Page from "../widgets/Page.svelte";
  import Problem from "../widgets/Problem.svelte";

  // The page asks before it uses the code, so that a link preview does not spend it, and nobody is logged in
  // as someone else without knowing.
  const task = new Task();

  async function addDevice() {
    const room = new URLSearchParams(location.search).get("room");
    await session.continueFromDevice(router.invite ?? "");
    toasts.show(`You are playing as ${session.user?.name}.`);
    history.replaceState(null, "", room ? roomPath({ id: encodeURIComponent(room) }) : "/");
    router.sync();
  }
</script>

<Page title="Carry on here" narrow>
  <div class="panel stack">
    <h1>Carry on here?</h1>
    <p>This device will play as the person who showed you the code, with their seats and games.</p>
    {#if session.user}
      <p class="problem">
        You are {session.user.name} here now.
        {session.user.username ? "You can log in again later." : "That guest is left behind, with any seats."}
      </p>
    {/if}
    <Problem {task} />
    <button class="button primary" disabled={task.busy} onclick={() => task.run(addDevice)}>
      Carry on here
    </button>
    <a class="button quiet" href="/">Cancel</a>
  </div>
</Page>
