<script lang="ts">
  import { m } from "#messages";
  import ActionForm from "./ActionForm.svelte";
  import { actionOf, groups, ownFields } from "./controls";
  import { label, phrase, type Fields, type Names } from "./reading";

  const SLOW_ANSWER_MS = 2000;

  let { legal, names, act }: { legal: Fields[]; names: Names; act: (action: Fields) => Promise<boolean> } =
    $props();
  let busy = $state(false);
  let late = $state(false);

  async function send(action: Fields) {
    busy = true;
    const slowTimer = setTimeout(() => (late = true), SLOW_ANSWER_MS);
    const stored = await act(actionOf(action));
    clearTimeout(slowTimer);
    busy = late = false;
    return stored;
  }

  function caption(offer: Fields): string {
    const own = ownFields(offer);
    const [only, ...others] = Object.keys(own);
    const rest = only && others.length === 0 ? phrase(only, own[only], names) : phrase("", own, names);
    return `${label(String(offer.type), names)} ${rest}`.trim();
  }
</script>

<div>
  {#each groups(legal) as group (group.key)}
    {#if group.isLong}
      <!-- The form keeps its choices for as long as the offers stay the same, through chat and others' moves. -->
      {#key JSON.stringify(group.offers)}<ActionForm {group} {names} {busy} {send} />{/key}
    {:else}
      {#each group.offers as offer, index (index)}
        <button class="button" disabled={busy} onclick={() => send(offer)}>{caption(offer)}</button>
      {/each}
    {/if}
  {/each}
</div>
{#if late}<p class="muted" role="alert">
    {m.generic_game_is_not_answering_your_move()}
  </p>{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }
  button {
    flex: 1 1 auto;
  }
</style>
