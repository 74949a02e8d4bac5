<script lang="ts">
  import type { Kind } from "../types";
  import Piece from "./Piece.svelte";

  /** A piece, for use in a line of text. */
  let { kind = "disc", index }: { kind?: Kind; index: number } = $props();
</script>

<svg viewBox="-10.5 -10.5 21 21" aria-hidden="true"><Piece {kind} {index} /></svg>

<style>
  svg {
    flex: none;
    width: 1.35em;
    height: 1.35em;
    vertical-align: -0.3em;
  }
</style>
