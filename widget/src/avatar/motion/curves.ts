/** 0 before `from`, 1 after `to`, eased between. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** The value at `progress` (0 to 1) through evenly spaced keys; 0 outside. */
export function keyframe(keys: readonly number[], progress: number): number {
  if (!(progress >= 0 && progress < 1)) return 0;
  const position = progress * (keys.length - 1);
  const index = Math.floor(position);
  const [from = 0, to = 0] = keys.slice(index, index + 2);
  return from + (to - from) * smoothstep(0, 1, position - index);
}

/** Moves `value` toward `target`, at the same pace whatever the frame rate. */
export function approach(value: number, target: number, elapsedMs: number, timeConstantMs: number): number {
  return target + (value - target) * Math.exp(-elapsedMs / timeConstantMs);
}

/** A slow wander between -1 and 1 that does not visibly repeat. */
export function drift(timeMs: number, periodMs: number): number {
  const phase = (2 * Math.PI * timeMs) / periodMs;
  return 0.6 * Math.sin(phase) + 0.4 * Math.sin(phase * Math.E + periodMs);
}

export function between([low = 0, high = 0]: readonly number[], random: () => number): number {
  return low + (high - low) * random();
}
