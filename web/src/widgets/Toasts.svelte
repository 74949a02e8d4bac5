<script lang="ts">
  import { toasts } from "../app/toasts.svelte";

  /** Toasts go in the browser's top layer, because nothing else shows above an open dialog. */
  function raise(toast: HTMLElement) {
    toast.showPopover?.();
  }
</script>

<div aria-live="polite">
  {#each toasts.messages as message, place (message)}
    <p popover="manual" style:--place={place} {@attach raise}>{message}</p>
  {/each}
</div>

<style>
  p {
    position: fixed;
    inset: calc(3.5rem + var(--place) * 4.25rem) 0 auto;
    z-index: 100;
    width: fit-content;
    max-width: min(26rem, 92vw);
    margin: 0 auto;
    padding: var(--space-2) var(--space-4);
    border: 0;
    border-radius: var(--radius-md);
    background: var(--text);
    color: var(--bg);
    box-shadow: var(--shadow-lg);
    overflow-wrap: anywhere;
    pointer-events: none;
    animation: rise var(--slow) var(--ease);
  }
</style>
