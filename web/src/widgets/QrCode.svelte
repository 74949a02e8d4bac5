<script lang="ts">
  import type { Api } from "@parlor/client";
  import { session } from "../app/session.svelte";

  let { link, alt, api }: { link: string; alt: string; api?: Api } = $props();
  // The link is always shown beside it, so a missing picture is no error.
  const drawing = $derived((api ?? session.api).qr(link).catch(() => undefined));
</script>

<div>
  {#await drawing then svg}
    {#if svg}<img src="data:image/svg+xml,{encodeURIComponent(svg)}" {alt} />{/if}
  {/await}
</div>

<style>
  /* Cameras read dark on white best, so the code is the same in both themes. */
  div {
    aspect-ratio: 1;
    padding: var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius-md);
    background: white;
  }
  img {
    display: block;
    width: 100%;
  }
</style>
