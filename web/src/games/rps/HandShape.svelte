<script lang="ts">
  import type { Hand } from "./types";

  /** A hand that points up, in a box of 120 by 160. Its sleeve is `sleeve` long. */
  let { hand, sleeve = 20 }: { hand: Hand; sleeve?: number } = $props();

  const SHAPES: Record<Hand, { stretched: string[]; curled: string[] }> = {
    rock: {
      stretched: [],
      curled: ["M87 68V88", "M70 62V88", "M53 59V88", "M36 62V88", "M29 110Q30 98 42 99L62 101"],
    },
    paper: {
      stretched: ["M85 88L98 38", "M69 84L75 20", "M52 84L51 13", "M36 86L28 22", "M38 116L11 86"],
      curled: [],
    },
    scissors: {
      stretched: ["M52 84L64 14", "M37 86L21 21"],
      curled: ["M87 72V92", "M70 67V92", "M29 110Q30 98 42 99L66 101"],
    },
  };
  const PALM = "M27 78Q27 70 36 70H85Q94 70 94 78V104Q94 122 80 130V142H41V130Q27 122 27 104Z";
</script>

{#snippet fingers(paths: string[])}
  {#each paths as d (d)}<path class="outline" {d} /><path class="finger" {d} />{/each}
{/snippet}

<g>
  <path class="palm edged" d={PALM} />
  {@render fingers(SHAPES[hand].stretched)}
  <path class="palm" d={PALM} />
  {@render fingers(SHAPES[hand].curled)}
  <rect class="sleeve" x="33" y="138" width="55" height={sleeve} rx="4" />
  <rect class="cuff" x="31" y="134" width="59" height="11" rx="4" />
</g>

<style>
  g {
    --skin: #ffd58a;
    --ink: #5a3413;
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .outline {
    stroke: var(--ink);
    stroke-width: 20;
  }
  .finger {
    stroke: var(--skin);
    stroke-width: 14;
  }
  .palm {
    fill: var(--skin);
  }
  .edged {
    stroke: var(--ink);
    stroke-width: 6;
  }
  rect {
    stroke: var(--ink);
    stroke-width: 3;
  }
  .sleeve {
    fill: var(--sleeve, #c8503c);
  }
  .cuff {
    fill: var(--on-felt);
  }
</style>
