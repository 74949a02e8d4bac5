<script lang="ts">
  import { download } from "../../../app/download";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { counted } from "../wording";
  import type { Checker } from "./checker.svelte";

  /** Explains what the deal check has found. */
  interface Props {
    table: TableProps<Holdem>;
    checker: Checker;
    title: string;
    onclose: () => void;
  }

  const { table, checker, title, onclose }: Props = $props();
  let saveFailed = $state(false);

  function save() {
    saveFailed = false;
    table.report("deals.json").then(
      (text) => download(`deals-${table.room}.json`, text),
      () => (saveFailed = true),
    );
  }
</script>

<Dialog {title} {onclose}>
  {#if checker.faults.length > 0}
    <ul class="failed">
      {#each new Set(checker.faults.slice(0, 10)) as fault (fault)}<li>{fault}</li>{/each}
    </ul>
  {:else}
    <p>
      Before each hand the table locks in all 52 cards. Since this page opened, your browser has checked
      <strong>{counted(checker.cards, "card")} in {counted(checker.hands, "hand")}</strong>, and none was
      swapped.
    </p>
    {#if !checker.covered}
      <p>
        It has no proof for some cards now on the table. That is normal only if you arrived during this hand.
      </p>
    {/if}
  {/if}

  {#if checker.shuffles === "proven"}
    <p>
      <strong>Every shuffle is proven.</strong> Each deck is the one that its seed and the players' randomness give.
    </p>
  {:else if checker.shuffles === "checking"}
    <p>Checking the shuffles…</p>
  {:else if checker.shuffles === "unreachable"}
    <button class="button" onclick={() => checker.checkShuffles(table)}>
      Try checking the shuffles again
    </button>
  {:else if checker.shuffles === "closed"}
    <p>
      {table.options.open_seeds
        ? "When the game ends the seeds are opened. That proves each shuffle, and shows every folded hand."
        : "The shuffle itself is not proven at this table, so folded hands stay secret."}
    </p>
  {/if}
  <p class="aside">Whoever runs the server can see the cards. No check can rule that out.</p>
  <button class="button" onclick={save}>Save the record of the deals</button>
  <p class="aside" role="status">
    {#if saveFailed}The record could not be fetched. Try again.{:else}Check it with <code>
        parlor holdem audit FILE
      </code>.{/if}
  </p>
</Dialog>

<style>
  .failed {
    color: var(--danger);
  }
  .aside {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
</style>
