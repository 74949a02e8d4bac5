<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import Deferred from "../../../widgets/Deferred.svelte";
  import type { Holdem } from "../game";
  import { Checker } from "./checker.svelte";

  const table: TableProps<Holdem> = $props();
  const checker = new Checker();
  let open = $state(false);
  const onclose = () => (open = false);

  $effect(() => {
    const current = { ...table };
    if (current.options.checkable_deals) untrack(() => checker.follow(current));
  });

  const verdict = $derived(checker.faults.length > 0 ? "failed" : checker.covered ? "checked" : "unchecked");
  const TITLES = {
    failed: m.holdem_deal_failed_its_check(),
    checked: m.holdem_deals_checked(),
    unchecked: m.holdem_this_hand_is_not_checked(),
  };
  const MARKS = { failed: "M12 8v5M12 16v.1", checked: "M8.5 12l2.5 2.5 4.5-5", unchecked: "M9 12h6" };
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
  <Deferred
    load={() => import("./DealReport.svelte")}
    props={{ table, checker, title: TITLES[verdict], onclose }}
    onfailure={onclose}
  />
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
  .failed svg {
    color: var(--danger);
  }
  .failed svg path:first-child {
    fill: var(--danger);
  }
  .failed svg path:last-child {
    stroke: var(--surface);
  }
</style>
