import type { FaceFrame } from "./motion/animator";

/** A drawn face, 2D or 3D. Its element fills a positioned parent. */
export interface Face {
  readonly element: HTMLElement;
  resize(width: number, height: number): void;
  draw(frame: FaceFrame): void;
  dispose(): void;
}

/** A small box crops the bust from below, so that the face stays legible. */
export function zoomFor(height: number): number {
  return Math.min(1.4, Math.max(1, 1.55 - height / 520));
}

const DOWNLOAD_DEADLINE_MS = 60_000;

export async function download(url: string, signal: AbortSignal): Promise<Blob> {
  const request = new AbortController();
  const abort = () => request.abort();
  const deadline = setTimeout(abort, DOWNLOAD_DEADLINE_MS);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { signal: request.signal, credentials: "omit", priority: "low" });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return await response.blob();
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", abort);
  }
}
