// Records what a test can't catch by asking: events, and everything that was on the screen for a moment.
window.seen = { events: [], violations: [], captions: [], announced: [], mouth: [], notes: [], rows: [] };
window.microphones = [];

// Painting the face is most of a page's work. It gets ten frames a second, unless a test asks for motion.
window.nextFrame = requestAnimationFrame.bind(window);
if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
  window.requestAnimationFrame = (paint) => setTimeout(paint, 100);
  window.cancelAnimationFrame = (request) => clearTimeout(request);
}

if (navigator.mediaDevices) {
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    microphones.push(await ask(wanted));
    return microphones.at(-1);
  };
}

for (const name of ["open", "close", "reply", "sign-in", "sign-out", "hand-off", "error"]) {
  addEventListener(`banker-${name}`, (event) => seen.events.push([name, event.detail]));
}
addEventListener("securitypolicyviolation", (event) =>
  seen.violations.push(`${event.violatedDirective} ${event.blockedURI}`),
);

addEventListener("DOMContentLoaded", async () => {
  await customElements.whenDefined("virtual-banker");
  const root = document.querySelector("virtual-banker").shadowRoot;
  new MutationObserver((records) => {
    const caption = [".who", ".caption"].map((part) => root.querySelector(part)?.textContent);
    if (caption[1] && String(caption) !== String(seen.captions.at(-1))) seen.captions.push(caption);
    const row = root.querySelector("[data-said]")?.textContent;
    if (row && caption[1]) seen.rows.push([row, caption[1]]);
    for (const { textContent } of root.querySelectorAll(".note")) {
      if (!seen.notes.includes(textContent)) seen.notes.push(textContent);
    }
    for (const { target, addedNodes } of records) {
      if (!target.matches?.(".announcer")) continue;
      const overVoice = root.querySelector("[data-activity=speaking]") !== null;
      for (const node of addedNodes) seen.announced.push({ text: node.textContent, overVoice });
    }
  }).observe(root, { subtree: true, childList: true, characterData: true });

  setInterval(() => {
    const face = root.querySelector("[data-renderer]")?.appliedFace;
    if (face?.positionMs != null) seen.mouth.push(face.weights.jawOpen ?? 0);
  }, 25);
});
