import type { Attachment } from "svelte/attachments";
import { on } from "svelte/events";

const DELAY_MS = 400;

/**
 * Makes a button ignore taps just after it appears, and again whenever its `meaning` changes, because a finger
 * that was already on its way meant something else. Keys are not held back.
 */
export function tapDelay(meaning?: () => unknown): Attachment<HTMLElement> {
  return (button) => {
    const current = $derived(meaning?.());
    $effect(() => {
      void current;
      button.setAttribute("aria-disabled", "true");
      const timer = setTimeout(() => button.removeAttribute("aria-disabled"), DELAY_MS);
      return () => clearTimeout(timer);
    });

    function ignoreTap(event: MouseEvent) {
      // A click that comes from a key has no `detail`.
      if (!button.hasAttribute("aria-disabled") || event.detail === 0) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    return on(button, "click", ignoreTap, { capture: true });
  };
}
