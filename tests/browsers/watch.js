// Records what a test can't catch by asking. Run once the page has loaded.
const root = document.querySelector("virtual-banker").shadowRoot;
const seen = { errors: [], captions: [], marked: [], mouth: [] };
window.seen = seen;

addEventListener("error", (event) => seen.errors.push(event.message));
addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) =>
  seen.errors.push(`${event.violatedDirective} ${event.blockedURI}`),
);

new MutationObserver(() => {
  for (const [texts, selector] of [[seen.captions, ".caption"], [seen.marked, "[data-said]"]]) {
    const text = root.querySelector(selector)?.textContent;
    if (text && text !== texts.at(-1)) texts.push(text);
  }
}).observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-said"] });

setInterval(() => {
  const face = root.querySelector("[data-renderer]")?.appliedFace;
  if (face?.positionMs != null) seen.mouth.push(face.weights.jawOpen ?? 0);
}, 25);
