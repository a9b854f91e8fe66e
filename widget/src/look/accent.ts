/** Turns a bank's one colour into shades that keep WCAG's contrast, whatever that colour is. */

type Rgb = readonly number[];

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
/** The darkest light surface and the lightest dark surface of tokens.css. */
const LIGHT_SURFACE = "#eef1f5";
const DARK_SURFACE = "#242c38";

const parse = (hex: string): Rgb => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
const format = (color: Rgb) => `#${color.map((part) => part.toString(16).padStart(2, "0")).join("")}`;

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = parse(hex).map((part) => {
    const level = part / 255;
    return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(one: string, other: string): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function nearestReadable(color: string, toward: Rgb, against: string, ratio: number): string {
  for (let share = 0; share < 1; share += 0.02) {
    const mixed = format(
      parse(color).map((part, at) => Math.round(part + ((toward[at] ?? 0) - part) * share)),
    );
    if (contrast(mixed, against) >= ratio) return mixed;
  }
  return format(toward);
}

export function shades(color: string) {
  // Brightened before it is paled, or a navy would turn grey on dark surfaces.
  const parts = parse(color);
  const gain = Math.min(3, 235 / Math.max(1, ...parts));
  const bright = format(parts.map((part) => Math.round(part * Math.max(1, gain))));
  return {
    "--brand": color,
    "--on-brand": contrast(color, "#ffffff") >= 4.5 ? "#ffffff" : "#000000",
    "--brand-deep": nearestReadable(color, BLACK, "#ffffff", 9),
    "--brand-on-light": nearestReadable(color, BLACK, LIGHT_SURFACE, 5),
    "--brand-on-dark": nearestReadable(bright, WHITE, DARK_SURFACE, 6),
  };
}

export function applyAccent(element: HTMLElement, color: string): void {
  for (const [name, shade] of Object.entries(shades(color))) element.style.setProperty(name, shade);
}
