const NOTES_HZ = [880, 659];
const APART_SECONDS = 0.25;
const RING_SECONDS = 0.8;

/** Two falling notes. Not words, which an open microphone would take for the customer's. */
export function chime(context: AudioContext, volume: number): void {
  if (context.state !== "running") return;
  NOTES_HZ.forEach((frequency, nth) => {
    const at = context.currentTime + nth * APART_SECONDS;
    const note = new OscillatorNode(context, { frequency });
    const ring = new GainNode(context, { gain: 0 });
    ring.gain.setTargetAtTime(0.3 * volume ** 2, at, 0.005);
    ring.gain.setTargetAtTime(0, at + 0.03, RING_SECONDS / 6);
    note.connect(ring).connect(context.destination);
    note.start(at);
    note.stop(at + RING_SECONDS);
  });
}
