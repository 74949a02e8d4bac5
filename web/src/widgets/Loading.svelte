<script lang="ts">
  import { m } from "#messages";

  let { text = m.connecting() }: { text?: string } = $props();
</script>

<div role="status">
  <img src="/favicon.svg" alt="" width="56" height="56" />
  <p class="muted">{text}</p>
</div>

<style>
  /* The delay keeps the indicator from flashing during a quick load. */
  div {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-3);
    min-height: 50dvh;
    animation: appear var(--slow) var(--slow) backwards;
  }
</style>
