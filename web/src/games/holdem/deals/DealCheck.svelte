<script lang="ts">
  import { untrack } from "svelte";
  import { download } from "../../../app/download";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { Checker } from "./checker.svelte";

  const table: TableProps<Holdem> = $props();
  const checker = new Checker();
  let open = $state(false);
  let saveFailed = $state(false);

  $effect(() => {
    const current = { ...table };
    if (current.options.checkable_deals) untrack(() => checker.follow(current));
  });

  const verdict = $derived(checker.faults.length > 0 ? "failed" : checker.covered ? "checked" : "unchecked");
  const TITLES = {
    failed: "A deal failed its check",
    checked: "Deals checked",
    unchecked: "This hand is not checked",
  };
  const MARKS = { failed: "M12 8v5M12 16v.1", checked: "M8.5 12l2.5 2.5 4.5-5", unchecked: "M9 12h6" };
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  function save() {
    saveFailed = false;
    table.report("deals.json").then(
      (text) => download(`deals-${table.room}.json`, text),
      () => (saveFailed = true),
    );
  }
</script>

{#if table.options.checkable_deals}
  <button
    class="button quiet icon {verdict}"
    aria-label={TITLES[verdict]}
    title={TITLES[verdict]}
    onclick={() => (open = true)}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 3l7.5 3v5.5c0 4.5-3 8-7.5 9.5-4.5-1.5-7.5-5-7.5-9.5V6z" />
      <path d={MARKS[verdict]} />
    </svg>
  </button>
{/if}

{#if open}
  <Dialog title={TITLES[verdict]} onclose={() => (open = false)}>
    {#if verdict === "failed"}
      <ul class="failed">
        {#each new Set(checker.faults.slice(0, 10)) as fault (fault)}<li>{fault}</li>{/each}
      </ul>
    {:else}
      <p>
        Before each hand the table locks in all 52 cards. Since this page opened, your browser has checked
        <strong>{counted(checker.cards, "card")} in {counted(checker.hands, "hand")}</strong>, and none was
        swapped.
      </p>
      {#if verdict === "unchecked"}
        <p>
          It has no proof for some cards now on the table. That is normal only if you arrived during this
          hand.
        </p>
      {/if}
    {/if}

    {#if checker.shuffles === "proven"}
      <p>
        <strong>Every shuffle is proven.</strong> Each deck is the one that its seed and the players' randomness
        give.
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
{/if}

<style>
  svg {
    width: 1.5em;
    height: 1.5em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .checked svg {
    color: var(--good);
  }
  .failed {
    color: var(--danger);
  }
  .failed svg path:first-child {
    fill: var(--danger);
  }
  .failed svg path:last-child {
    stroke: var(--surface);
  }
  .aside {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
</style>
