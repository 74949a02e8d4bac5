<script lang="ts">
  import type { OwnClub } from "@parlor/client";
  import { m } from "#messages";
  import Icon from "../widgets/Icon.svelte";

  let { clubs }: { clubs: OwnClub[] } = $props();
</script>

{#if clubs.length > 0}
  <section class="stack" aria-label={m.your_clubs()}>
    <h2>{m.your_clubs()}</h2>
    <ul class="panel link-list">
      {#each clubs as { id, name, role, playing } (id)}
        <li>
          <a class="row" href="/c/{id}">
            <Icon name="trophy" />
            <strong class="grow truncate">{name}</strong>
            {#if playing}<span class="tag playing">{m.a_game_is_on()}</span>{/if}
            {#if role === "applicant"}<span class="tag">{m.asked_to_join()}</span>{/if}
            <Icon name="next" />
          </a>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  .playing {
    background: var(--gold);
    color: var(--on-gold);
  }
</style>
