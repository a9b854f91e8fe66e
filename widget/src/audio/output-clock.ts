/** How far the loudspeaker runs behind an audio context, as far as each browser can be trusted to say. */

type Context = Pick<AudioContext, "currentTime" | "outputLatency" | "baseLatency" | "getOutputTimestamp">;

/** What Firefox reports under PulseAudio, when it survives being asked. */
const USUAL_LATENCY_MS = 35;
/** A device may tell when a sample is about to be heard, but not long before. */
const MAX_AHEAD_MS = 250;

/**
 * Firefox on Linux deadlocks, and the whole tab with it, if it is asked for the latency or the output
 * timestamp while it renders sound. That can't be tested for.
 */
function freezesWhenAsked(): boolean {
  return /X11.*Firefox\//.test(navigator.userAgent);
}

/** From handing sound to the device until it is heard: a fifth of a second on Bluetooth. */
export function latencyMs(context: Context): number {
  return freezesWhenAsked() ? USUAL_LATENCY_MS : (context.outputLatency || context.baseLatency) * 1000;
}

/** The context's time of the sample that is leaving the loudspeaker now, in seconds. */
export function audibleTime(context: Context): number {
  const { contextTime, performanceTime = 0 } = freezesWhenAsked() ? {} : context.getOutputTimestamp();
  const ageMs = performance.now() - performanceTime;
  // WebKitGTK dates its timestamps ever further into the future.
  if (!contextTime || !performanceTime || ageMs < -MAX_AHEAD_MS) {
    return context.currentTime - latencyMs(context) / 1000;
  }
  return Math.min(context.currentTime, contextTime + ageMs / 1000);
}
