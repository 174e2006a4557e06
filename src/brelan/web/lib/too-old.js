// Tells a browser that cannot draw the table so. A classic script in ES5, so that any can run it.

(function () {
  function isRecent() {
    try {
      var sheet = new CSSStyleSheet();
      sheet.replaceSync("a { & b { top: 0 } }");
      var outer = /** @type {CSSStyleRule} */ (sheet.cssRules[0]);
      return outer.cssRules.length === 1 && CSS.supports("selector(:has(a))");
    } catch (_error) {
      return false;
    }
  }

  if (isRecent()) return;
  var message = document.createElement("p");
  message.id = "too-old";
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 24px; padding: 24px; background: #fff; font: 18px sans-serif";
  message.textContent =
    "This browser is too old for Brelan. On an iPhone or iPad it needs iOS 16.5 or later. " +
    "Elsewhere it needs Safari 16.5, or an up-to-date Chrome, Edge or Firefox.";
  document.body.appendChild(message);
})();
