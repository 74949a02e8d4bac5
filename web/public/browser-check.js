// This is the only check of the browser's age. It is not bundled, and is ES5, so that any browser can run it.
// When the app begins to need something newer, change this, `target` in vite.config.ts, and docs/browsers.md.
(function () {
  var NEEDED_STYLES = [
    "selector(:has(a))", // Firefox 121
    "(color: color-mix(in srgb, red, blue))", // Chrome 111
    "(height: 1lh)", // Safari 16.4
    "(container-type: size)",
    "(height: 1dvh)",
  ];

  function supportsStyle(condition) {
    return window.CSS && CSS.supports(condition);
  }

  var hasScripting = window.AbortSignal && AbortSignal.timeout && Array.prototype.toReversed;
  if (hasScripting && NEEDED_STYLES.every(supportsStyle)) return;

  var notice = document.getElementById("too-old");
  notice.removeAttribute("hidden");
  notice.setAttribute("role", "main");
  notice.className = "stack";
  notice.style.cssText = "max-width: 30rem; margin: auto; padding: 2rem 1rem";
  document.documentElement.setAttribute("data-theme", "light");
})();
