<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offerOf } from "../offers";
  import { minuteBack, type Schedule } from "./schedule";
  import type { Level } from "../types";

  const { table }: { table: TableProps<Holdem> } = $props();
  const { view, options, legal, act } = $derived(table);
  const offer = $derived(offerOf(legal, "set_clock"));

  /** Each names the minute that it leads to, so two hosts who press at once move the clock only once. */
  function changes(schedule: Schedule, level: Level): [label: string, minute: number | undefined][] {
    const { minute, began_at, minutes_left, on_break } = level;
    const hasJustBegun = minute === began_at;
    return [
      [m.holdem_add_a_minute(), hasJustBegun || !minutes_left ? undefined : minute - 1],
      [m.holdem_take_a_minute_off(), minutes_left ? minute + 1 : undefined],
      [
        hasJustBegun || on_break ? m.holdem_previous_level() : m.holdem_restart_the_level(),
        minute > 0 ? minuteBack(schedule, level) : undefined,
      ],
      [
        on_break ? m.holdem_end_the_break() : m.holdem_end_the_level(),
        minutes_left ? minute + minutes_left : undefined,
      ],
    ];
  }
</script>

{#if offer && options.tournament && view.level}
  <div role="group" aria-label={m.holdem_adjust_the_clock()}>
    {#each changes(options.tournament, view.level) as [label, minute], index (index)}
      <button
        class="button small"
        disabled={minute === undefined || minute > (offer.max ?? Infinity)}
        onclick={() => act({ type: "set_clock", minute: minute! })}
      >
        {label}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);
  }
  .button.small {
    padding: 0 var(--space-1);
  }
</style>
