<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../../../app/formats";
  import Marked from "../../../widgets/Marked.svelte";
  import { download } from "../../../app/download";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";

  import type { Checker } from "./checker.svelte";

  /** Explains what the deal check has found. */
  interface Props {
    table: TableProps<Holdem>;
    checker: Checker;
    title: string;
    onclose: () => void;
  }

  const { table, checker, title, onclose }: Props = $props();
  const COMMAND = "parlor holdem audit FILE";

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
      <Marked
        text={m.holdem_before_each_hand_table_locks({
          checked: mark(
            m.holdem_count_cards_in_hands({
              count: checker.cards,
              hands: m.holdem_count_hands({ count: checker.hands }),
            }),
          ),
        })}
      />
    </p>
    {#if !checker.covered}
      <p>
        {m.holdem_it_has_no_proof_for_some()}
      </p>
    {/if}
  {/if}

  {#if checker.shuffles === "proven"}
    <p>
      <strong>{m.holdem_every_shuffle_is_proven()}</strong>
      {m.holdem_each_deck_is_one_that_its_seed()}
    </p>
  {:else if checker.shuffles === "checking"}
    <p>{m.holdem_checking_the_shuffles()}</p>
  {:else if checker.shuffles === "unreachable"}
    <button class="button" onclick={() => checker.checkShuffles(table)}>
      {m.holdem_try_checking_shuffles_again()}
    </button>
  {:else if checker.shuffles === "closed"}
    <p>
      {table.options.open_seeds
        ? m.holdem_when_game_ends_seeds_are_opened()
        : m.holdem_shuffle_itself_is_not_proven()}
    </p>
  {/if}
  <p class="aside">{m.holdem_whoever_runs_server_can_see()}</p>
  <button class="button" onclick={save}>{m.holdem_save_record_of_deals()}</button>
  <p class="aside" role="status">
    {#if saveFailed}{m.holdem_record_could_not_be_fetched()}{:else}<Marked
        code
        text={m.holdem_check_it_with_command({ command: mark(COMMAND) })}
      />{/if}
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
