<script lang="ts">
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
</script>

{#if !session.user && session.registrationCode !== undefined}
  <label class="field">
    {m.registration_code_this_server_is_private()}
    <input
      bind:value={session.registrationCode}
      data-errors="registration_closed"
      autocomplete="off"
      autocapitalize="none"
      spellcheck="false"
      placeholder={m.from_whoever_runs_this_server()}
    />
  </label>
{/if}
