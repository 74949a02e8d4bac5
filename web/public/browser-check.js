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

  document.body.innerHTML =
    '<main id="too-old" class="stack">' +
    "<h1>This browser is too old for Parlor</h1>" +
    "<p>Parlor needs Safari 16.4, Chrome 111 or Firefox 121, or a later version.</p>" +
    "<p>On an iPhone or an iPad, every browser needs iOS 16.4 or later.</p>" +
    "<p>Update this one, or open the same link on another device.</p>" +
    "</main>";
  document.body.firstChild.style.cssText = "max-width: 30rem; margin: auto; padding: 2rem 1rem";
  document.documentElement.setAttribute("data-theme", "light");
})();
