<script lang="ts">
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import { toasts } from "../app/toasts.svelte";

  let Dialog = $state.raw<(typeof import("./AccountDialog.svelte"))["default"]>();

  async function open() {
    try {
      Dialog = (await import("./AccountDialog.svelte")).default;
    } catch {
      toasts.show(m.server_cannot_be_reached());
    }
  }
</script>

<button
  class="button small"
  aria-label={session.user && m.account_name({ name: session.user.name })}
  onclick={open}
>
  <span class="truncate">{session.user?.name ?? m.log_in()}</span>
</button>

{#if Dialog}<Dialog onclose={() => (Dialog = undefined)} />{/if}

<style>
  button {
    flex-shrink: 1;
    min-width: 0;

    max-width: 8.5rem;
    border-radius: var(--radius-full);
    line-height: 1.5;
  }
</style>
