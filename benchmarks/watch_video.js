// Notes each frame of the stand-in's video as it is shown: when, how open its mouth is, and its sound's peak.
() => {
  const root = document.querySelector("virtual-banker").shadowRoot;
  const video = root.querySelector("video");
  const canvas = new OffscreenCanvas(96, 96).getContext("2d", { willReadFrequently: true });
  const audio = new AudioContext();
  const analyser = new AnalyserNode(audio, { fftSize: 2048 });
  const samples = new Float32Array(analyser.fftSize);
  audio.createMediaStreamSource(video.srcObject).connect(analyser);
  window.shown = { frames: [], captions: [] };

  video.requestVideoFrameCallback(function note(_, { expectedDisplayTime }) {
    canvas.drawImage(video, 0, 0, 96, 96);
    const mouth = canvas.getImageData(0, 0, 96, 96).data.filter((value, at) => at % 4 === 0 && value < 60).length;
    analyser.getFloatTimeDomainData(samples);
    shown.frames.push({ at: performance.timeOrigin + expectedDisplayTime, mouth, peak: Math.max(...samples) });
    video.requestVideoFrameCallback(note);
  });
  new MutationObserver(() => {
    const text = root.querySelector(".caption")?.textContent;
    if (text && text !== shown.captions.at(-1)?.text) {
      shown.captions.push({ at: performance.timeOrigin + performance.now(), text });
    }
  }).observe(root, { subtree: true, childList: true, characterData: true });
}
