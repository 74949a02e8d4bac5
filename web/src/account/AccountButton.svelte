<script lang="ts">
  import { session } from "../app/session.svelte";
  import AccountDialog from "./AccountDialog.svelte";

  let open = $state(false);
</script>

<button
  class="button small"
  aria-label={session.user && `Account: ${session.user.name}`}
  onclick={() => (open = true)}
>
  <span class="truncate">{session.user?.name ?? "Log in"}</span>
</button>

{#if open}<AccountDialog onclose={() => (open = false)} />{/if}

<style>
  button {
    max-width: 8.5rem;
    border-radius: var(--radius-full);
    line-height: 1.5;
  }
</style>
