<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import Loading from "../widgets/Loading.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { Pages } from "./pages.svelte";

  interface Props {
    label: string;
    pages: Pages<Item>;
    empty: string;
    about: Snippet<[Item]>;
    controls?: Snippet<[Item]>;
  }

  let { label, pages, empty, about, controls }: Props = $props();
</script>

<Problem task={pages.task} />
{#if pages.items?.length}
  <ul aria-label={label}>
    {#each pages.items as item (item)}
      <li class="row">
        <div class="grow">{@render about(item)}</div>
        {@render controls?.(item)}
      </li>
    {/each}
  </ul>
{:else if pages.task.busy}
  <Loading />
{:else if pages.items && !pages.next}
  <p class="muted">{empty}</p>
{/if}
{#if pages.next}
  <button class="button small" disabled={pages.task.busy} onclick={pages.more}>{m.admin_show_more()}</button>
{/if}

<style>
  li {
    padding-block: var(--space-2);
  }
  li + li {
    border-top: 1px solid var(--border);
  }
  div {
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
