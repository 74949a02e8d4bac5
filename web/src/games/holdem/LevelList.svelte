<script lang="ts">
  import { m } from "#messages";
  import { hasBreakAfter, type Schedule } from "./tournament/schedule";
  import { stakesText } from "./wording";

  const { tournament, current }: { tournament: Schedule; current?: number } = $props();
</script>

<ol aria-label={m.holdem_levels()}>
  {#each tournament.levels as level, index (index)}
    <li aria-current={index + 1 === current}>
      {stakesText(level)}
      {#if hasBreakAfter(tournament, index + 1)}<p class="muted">
          {m.holdem_break_break_minutes_min({ break_minutes: tournament.break_minutes })}
        </p>{/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    columns: 7.25rem;
    font-size: var(--text-sm);
    list-style: decimal inside;
  }
  li {
    break-inside: avoid;
  }
  li::marker {
    color: var(--text-muted);
  }
  [aria-current="true"] {
    color: var(--accent);
    font-weight: 700;
  }
</style>
