<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import Icon from "./Icon.svelte";

  /** The dialog is open for as long as it is mounted. */
  let { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    // The browser scrolls to the first control, which can put the title out of view.
    dialog.scrollTop = 0;
    return () => opener instanceof HTMLElement && opener.focus();
  });

  function closeFromBackdrop({ target, clientX: x, clientY: y }: MouseEvent) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) onclose();
  }
</script>

<dialog bind:this={dialog} aria-label={title} {onclose} onclick={closeFromBackdrop}>
  <div class="stack">
    <h2>{title}</h2>
    {@render children()}
  </div>
  <button class="button quiet icon" aria-label={m.close()} onclick={onclose}><Icon name="close" /></button>
</dialog>

<style>
  h2 {
    padding-right: var(--tap);
  }
  button {
    position: absolute;
    top: var(--space-2);
    right: var(--space-2);
  }
</style>
