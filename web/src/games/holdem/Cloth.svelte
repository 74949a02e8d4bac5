<script lang="ts">
  import type { Layout } from "./geometry";

  const { layout }: { layout: Layout } = $props();
</script>

<div
  class="rail"
  style:inset="{layout.inset.y}px {layout.inset.x}px"
  style:--corner="{layout.cornerRadius}px"
>
  <div class="cloth"></div>
</div>

<style>
  .rail,
  .cloth,
  .cloth::after {
    position: absolute;
  }
  .rail {
    /* This has its own layer, so that moving chips do not repaint it. */
    will-change: opacity;
    border-radius: var(--corner);
    background: linear-gradient(#ffffff1f, #0000 35%, #0004) var(--rail);
    box-shadow:
      inset 0 2px 2px #fff4,
      inset 0 -3px 5px #0008,
      0 5px 0 -1px #20120a,
      0 14px 26px #0005;
  }
  .cloth {
    inset: 15px;
    border-radius: calc(var(--corner) - 15px);
    background: radial-gradient(#ffffff1c, #0000 60%), radial-gradient(var(--felt) 35%, var(--felt-edge) 90%);
    box-shadow:
      inset 0 3px 14px #000a,
      0 0 0 1.5px #c9a05c,
      0 0 5px 3px #0008;
  }
  .cloth::after {
    content: "";
    inset: 26px;
    border-radius: calc(var(--corner) - 41px);
    border: 1px solid #ffffff1a;
  }
</style>
