/** Keeps the screen on until `signal` aborts. Browsers offer this only over HTTPS, and may refuse it on a low battery. */
export function keepScreenOn(signal: AbortSignal): void {
  async function request() {
    if (document.hidden || !("wakeLock" in navigator)) return;
    const lock = await navigator.wakeLock.request("screen").catch(() => undefined);
    if (signal.aborted) void lock?.release();
    else signal.addEventListener("abort", () => void lock?.release());
  }
  void request();
  // The browser drops the lock whenever the page is hidden, and Safari may grant it only after a tap.
  document.addEventListener("visibilitychange", () => void request(), { signal });
  document.addEventListener("click", () => void request(), { signal, once: true });
}
