<script lang="ts">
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
  <section class="stack" aria-label="Director">
    <button class={["button", { primary: toggle.type === "resume" }]} onclick={() => act(toggle)}>
      {toggle.type === "resume" ? "Resume" : "Pause"}
      {options.tables > 1 ? "all tables" : "the game"}
    </button>
    <ClockControls {table} />
  </section>
{/if}

<style>
  section {
    gap: var(--space-2);
  }
</style>
