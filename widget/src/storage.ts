/** Web storage throws when it is blocked or full; the widget then just forgets. */

type Area = "localStorage" | "sessionStorage";

export function recall<T>(area: Area, key: string): T | null {
  try {
    return JSON.parse(window[area].getItem(`virtual-banker:${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: unknown): void {
  try {
    if (value === null) window[area].removeItem(`virtual-banker:${key}`);
    else window[area].setItem(`virtual-banker:${key}`, JSON.stringify(value));
  } catch {}
}
