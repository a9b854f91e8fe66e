/** The top of an axis: a round number at or above `value`, whose half is round too. */
export function ceiling(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * ([2, 4, 6, 8].find((steps) => steps * unit >= value) ?? 10);
}
