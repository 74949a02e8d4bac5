<script lang="ts">
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import RegistrationField from "./RegistrationField.svelte";

  /** The field is shown only to a user who has no name yet. */
  let { name = $bindable(), label = m.your_name() }: { name: string; label?: string } = $props();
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
      placeholder={m.what_your_friends_call_you()}
    />
  </label>
  <RegistrationField />
{/if}
