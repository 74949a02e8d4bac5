<script lang="ts">
  import { m } from "#messages";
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
    toasts.show(m.you_are_playing_as_name({ name: session.user?.name ?? "" }));
    history.replaceState(null, "", room ? roomPath({ id: encodeURIComponent(room) }) : "/");
    router.sync();
  }
</script>

<Page title={m.carry_on_here()} narrow>
  <div class="panel stack">
    <h1>{m.carry_on_here_question()}</h1>
    <p>{m.this_device_will_play_as_person()}</p>
    {#if session.user}
      <p class="problem">
        {m.you_are_name_here_now({ name: session.user.name })}
        {session.user.username ? m.you_can_log_in_again() : m.that_guest_is_left_behind()}
      </p>
    {/if}
    <Problem {task} />
    <button class="button primary" disabled={task.busy} onclick={() => task.run(addDevice)}>
      {m.carry_on_here()}
    </button>
    <a class="button quiet" href="/">{m.cancel()}</a>
  </div>
</Page>
