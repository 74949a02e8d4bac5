<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offerOf } from "../offers";
  import ClockControls from "./ClockControls.svelte";

  /** The director's controls. Whoever is offered none of them sees nothing. */
  const { table }: { table: TableProps<Holdem> } = $props();
  const { options, legal, act } = $derived(table);
  const toggle = $derived(offerOf(legal, "resume") ?? offerOf(legal, "pause"));
</script>

{#if toggle}
  <section class="stack" aria-label={m.holdem_director()}>
    <button class={["button", { primary: toggle.type === "resume" }]} onclick={() => act(toggle)}>
      {#if toggle.type === "resume"}{options.tables > 1
          ? m.holdem_resume_all_tables()
          : m.holdem_resume_the_game()}{:else}{options.tables > 1
          ? m.holdem_pause_all_tables()
          : m.holdem_pause_the_game()}{/if}
    </button>
    <ClockControls {table} />
  </section>
{/if}

<style>
  section {
    gap: var(--space-2);
  }
</style>
