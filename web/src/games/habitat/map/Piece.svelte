<script lang="ts">
  import type { Kind } from "../types";

  /** A disc or a cube, in the colour and with the emblem of the set at `index`. */
  let { kind, index }: { kind: Kind; index: number } = $props();
  const LOOKS = [
    { fill: "#d92f2f", ink: "#fff", emblem: "M0-5l5 8.5h-10z" },
    { fill: "#ffd230", ink: "#21150e", emblem: "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z" },
    { fill: "#35e0d0", ink: "#21150e", emblem: "M0-5.5l4.5 5.5-4.5 5.5-4.5-5.5z" },
    { fill: "#6a2fc2", ink: "#fff", emblem: "M-5-4h10v3h-10zM-5 1h10v3h-10z" },
    { fill: "#ff9ecb", ink: "#21150e", emblem: "M-4.5-5h9l-9 10h9z" },
  ] as const;
  const { fill, ink, emblem } = $derived(LOOKS[index] ?? LOOKS[0]);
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
