<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
  import { catalog } from "../app/catalog.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import LinkField from "../widgets/LinkField.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { AdminApi } from "./api";
  import type { ServerStatus } from "./types";

  let { api, status, onchange }: { api: AdminApi; status: ServerStatus; onchange: () => Promise<unknown> } =
    $props();
  let typed = $state("");
  const task = new Task();
  const code = $derived(status.registration_code);

  async function set(code: string | null) {
    await api.setRegistration(code);
    await onchange();
    typed = "";
  }
</script>

<section class="panel stack" aria-label={m.admin_registration()}>
  <h2>{m.admin_registration()}</h2>
  {#if code}
    <p><Marked text={m.admin_newcomer_needs_invitation_or_code({ code: mark(code) })} /></p>
    <LinkField
      link="{catalog.origin}/welcome#{encodeURIComponent(code)}"
      label={m.admin_link_with_the_code()}
    />
  {:else}
    <p>
      {status.shared ? m.admin_newcomer_needs_invitation() : m.admin_anyone_who_reaches_this_server()}
    </p>
  {/if}
  <form class="stack" onsubmit={task.submit(() => set(typed))}>
    <label class="field">
      {m.admin_new_code()}
      <input bind:value={typed} required data-errors="bad_code" autocomplete="off" autocapitalize="none" />
    </label>
    <Problem {task} />
    <button class="button" disabled={task.busy}>{m.admin_require_this_code()}</button>
  </form>
  {#if code && !status.shared}
    <Confirm
      class="small quiet"
      question={m.admin_open_registration_question()}
      consequence={m.admin_anyone_who_reaches_this_server_can()}
      verb={m.admin_open_it()}
      action={() => set(null)}
    >
      {m.admin_open_registration()}
    </Confirm>
  {/if}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
