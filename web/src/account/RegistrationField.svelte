<script lang="ts">
  import { session } from "../app/session.svelte";
</script>

{#if !session.user && session.registrationCode !== undefined}
  <label class="field">
    Registration code (this server is private)
    <input
      bind:value={session.registrationCode}
      data-errors="registration_closed"
      autocomplete="off"
      autocapitalize="none"
      spellcheck="false"
      placeholder="From whoever runs this server"
    />
  </label>
{/if}
