// Runs on the audio thread, and hands the microphone's samples to the page 20 ms at a time.
registerProcessor(
  "banker-capture",
  class extends AudioWorkletProcessor {
    frame = new Float32Array(Math.round(sampleRate / 50));
    filled = 0;

    process([[samples]]) {
      for (const sample of samples ?? []) {
        this.frame[this.filled++] = sample;
        if (this.filled === this.frame.length) {
          this.port.postMessage(this.frame);
          this.filled = 0;
        }
      }
      return true;
    }
  },
);
