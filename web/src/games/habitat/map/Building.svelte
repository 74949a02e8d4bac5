<script lang="ts">
  import { m } from "#messages";
  import type { Color, Shape } from "../types";

  let { kind, color }: { kind: Shape; color: Color } = $props();
  const FILLS = { white: "#ffffff", green: "#0c7a35", blue: "#1c4fd1", black: "#17130f" };
  const SHAPES = { stone: "M-6 9l1-15 4-5 5 3 2 17z", shack: "M0-10l11 10h-3v9h-16v-9h-3z" };
  const LETTERS = {
    white: m.habitat_mark_white(),
    green: m.habitat_mark_green(),
    blue: m.habitat_mark_blue(),
    black: m.habitat_mark_black(),
  };
  const ink = $derived(color === "white" ? "#17130f" : "#ffffff");
</script>

<path d={SHAPES[kind]} fill={FILLS[color]} stroke={ink} stroke-width="1.3" stroke-linejoin="round" />
<text y="5.5" fill={ink} font-size="8.5" font-weight="800" text-anchor="middle">{LETTERS[color]}</text>
