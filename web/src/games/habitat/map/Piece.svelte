<script lang="ts">
  import type { Kind } from "../types";
  import { lookOf } from "./looks";

  /** A disc or a cube, in the colour and with the emblem of the set at `index`. */
  let { kind, index }: { kind: Kind; index: number } = $props();
  const { fill, ink, emblem } = $derived(lookOf(index));
</script>

<g {fill} stroke="#21150e" stroke-width="1.3" stroke-linejoin="round">
  {#if kind === "disc"}
    <circle r="8.5" />
  {:else}
    <path d="M-7-7l2.5-2.5h14v14l-2.5 2.5z" fill="#4a3a30" />
    <path d="M-7-7h14v14h-14z" />
  {/if}
</g>
<path d={emblem} fill={ink} />
