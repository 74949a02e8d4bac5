<script lang="ts">
  import { MARK } from "../app/formats";

  /** A message whose marked parameters are bold, or are shown as code. */
  let { text, code = false }: { text: string; code?: boolean } = $props();
</script>

{#each text.split(MARK) as part, index (index)}
  {#if index % 2 === 0}{part}{:else if code}<code>{part}</code>{:else}<strong>{part}</strong>{/if}
{/each}
