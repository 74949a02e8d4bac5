<script lang="ts">
  import { m } from "#messages";
  import {
    filled,
    isBySeat,
    isFields,
    isPlain,
    isTile,
    label,
    personAt,
    phrase,
    type Names,
  } from "./reading";
  import Value from "./Value.svelte";

  /** Draws any JSON. `key` is the name of its field, which may say that it is about seats. */
  let { key = "", value, names }: { key?: string; value: unknown; names: Names } = $props();

  const isRow = (row: unknown): row is unknown[] => Array.isArray(row) && row.every(isTile);
</script>

{#snippet tiles(row: unknown[])}
  {#each row as tile, index (index)}<li>{tile ?? ""}</li>{/each}
{/snippet}

{#if isBySeat(key, value)}
  <dl class="rows">
    {#each value as share, seat (seat)}
      {const name = $derived(names.seat(seat))}
      {#if name !== undefined}
        <div>
          <dt class="name truncate">{name}</dt>
          <dd><Value value={share} {names} /></dd>
        </div>
      {/if}
    {/each}
  </dl>
{:else if isFields(value)}
  <dl class={filled(value).every(([, inner]) => isPlain(inner)) ? "facts" : "rows"}>
    {#each filled(value) as [field, inner] (field)}
      <div class={{ deep: isBySeat(field, inner) }}>
        <dt>{label(field, names)}</dt>
        <dd><Value key={field} value={inner} {names} /></dd>
      </div>
    {/each}
  </dl>
{:else if !Array.isArray(value) || personAt(key, value[0], names)}
  <strong>{phrase(key, value, names)}</strong>
{:else if value.length === 0}
  <span class="muted">{m.generic_none()}</span>
{:else if isRow(value)}
  <ul class="tiles">{@render tiles(value)}</ul>
{:else if value.every((row) => isRow(row) && row.length > 0 && row.length === (value[0] as unknown[]).length)}
  <ul class="tiles board" style:--columns={(value[0] as unknown[]).length}>{@render tiles(value.flat())}</ul>
{:else}
  <ul class="list">
    {#each value as item, index (index)}<li><Value value={item} {names} /></li>{/each}
  </ul>
{/if}

<style>
  dl,
  dd {
    min-width: 0;
    margin: 0;
  }
  dt {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  .name {
    max-width: 100%;
    color: var(--text);
    font-size: var(--text-md);
  }
  strong {
    overflow-wrap: anywhere;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-5);
  }
  .rows {
    --tile: 1.75rem;
  }
  .rows > div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0 var(--space-4);
  }
  .rows > div,
  .list > li {
    padding-block: var(--space-1);
  }
  .rows > div + div,
  .list > li + li {
    border-top: 1px solid var(--border);
  }
  .deep > dd {
    flex-basis: 100%;
  }
  .tiles {
    display: flex;
    flex-wrap: wrap;
    gap: calc(var(--tile, 2.75rem) / 7);
  }
  .tiles li {
    display: grid;
    place-items: center;
    min-width: var(--tile, 2.75rem);
    height: var(--tile, 2.75rem);
    border: 1px solid var(--border-strong);
    border-radius: 22%;
    background: var(--surface-raised);
    box-shadow: var(--shadow-sm);
    font-size: calc(var(--tile, 2.75rem) / 2);
    font-weight: 700;
  }
  .board {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 2.75rem));
    gap: 2px;
  }
  .board li {
    min-width: 0;
    height: auto;
    aspect-ratio: 1;
    font-size: var(--text-sm);
  }
</style>
