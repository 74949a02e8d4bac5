<script lang="ts">
  import { session } from "../app/session.svelte";
  import RegistrationField from "./RegistrationField.svelte";

  /** The field is shown only to a user who has no name yet. */
  let { name = $bindable(), label = "Your name" }: { name: string; label?: string } = $props();
</script>

{#if !session.user}
  <label class="field">
    {label}
    <input
      bind:value={name}
      required
      data-errors="bad_name"
      maxlength="40"
      autocomplete="nickname"
      autocapitalize="words"
      enterkeyhint="go"
      placeholder="What your friends call you"
    />
  </label>
  <RegistrationField />
{/if}
