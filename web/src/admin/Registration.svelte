<script lang="ts">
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

<section class="panel stack" aria-label="Registration">
  <h2>Registration</h2>
  {#if code}
    <p>A newcomer needs an invitation, or the code <strong>{code}</strong>. This link has it filled in:</p>
    <LinkField link="{catalog.origin}/welcome#{encodeURIComponent(code)}" label="Link with the code" />
  {:else}
    <p>
      {status.shared ? "A newcomer needs an invitation." : "Anyone who reaches this server can play on it."}
    </p>
  {/if}
  <form class="stack" onsubmit={task.submit(() => set(typed))}>
    <label class="field">
      New code
      <input bind:value={typed} required data-errors="bad_code" autocomplete="off" autocapitalize="none" />
    </label>
    <Problem {task} />
    <button class="button" disabled={task.busy}>Require this code</button>
  </form>
  {#if code && !status.shared}
    <Confirm
      class="small quiet"
      question="Open registration?"
      consequence="Anyone who reaches this server can then play on it."
      verb="Open it"
      action={() => set(null)}
    >
      Open registration
    </Confirm>
  {/if}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
