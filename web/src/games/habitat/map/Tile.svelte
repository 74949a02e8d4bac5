<script lang="ts" module>
  const tree = (x: number, y: number) => `M${x} ${y}l5 7h-2.5l4 6h-5.5v3h-2v-3h-5.5l4-6h-2.5z`;
  const reeds = (x: number, y: number) => `M${x} ${y}v-10m-2 10l-3-7m7 7l3-7m-12 9h14`;
  const wave = (x: number, y: number) => `M${x} ${y}q3.5-5 7 0t7 0 7 0 7 0`;
  const ART = {
    forest: {
      ground: "#6aa868",
      ink: "#35733f",
      fill: "#35733f",
      path: tree(0, -19) + tree(-10, -2) + tree(10, -1),
    },
    desert: {
      ground: "#efd590",
      ink: "#bf9743",
      fill: "none",
      path: "M-18 2q10-13 22-2M-5 13q11-13 23-4M-7-14h.1M3-16h.1M10-9h.1M16-3h.1M-13 11h.1M3 17h.1",
    },
    swamp: {
      ground: "#9a86ab",
      ink: "#594470",
      fill: "none",
      path: reeds(0, -7) + reeds(-10, 10) + reeds(10, 11),
    },
    mountain: {
      ground: "#c4c2bf",
      ink: "#77767a",
      fill: "#eceae7",
      path: "M-18 11l13-26 9 17 5-9 9 18zM-5-15l2 12-4 6 2 8",
    },
    water: {
      ground: "#6db3dd",
      ink: "#d9f0fb",
      fill: "none",
      path: wave(-14, -10) + wave(-17, 1) + wave(-12, 12),
    },
  };
</script>

<script lang="ts">
  import type { Animal, Terrain } from "../clues";
  import { hexagon, RADIUS } from "../hex";

  let { terrain, animals = [] }: { terrain: Terrain; animals?: Animal[] } = $props();
  const { ground, ink, fill, path } = $derived(ART[terrain]);
</script>

<path d={hexagon(RADIUS)} fill={ground} stroke="#fffaf0" stroke-width="1.2" />
<path d={path} {fill} stroke={ink} stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round" />
{#each animals as animal, index (animal)}
  <path
    d={hexagon(RADIUS - 4.5 - index * 4)}
    fill="none"
    stroke={animal === "bear" ? "#21150e" : "#c81e14"}
    stroke-width="3"
    stroke-dasharray={animal === "bear" ? "5 3.5" : undefined}
  />
{/each}
