import type { FaceFrame } from "./motion/animator";

/** A drawn face, 2D or 3D. Its element fills a positioned parent. */
export interface Face {
  readonly element: HTMLElement;
  /** Settles when what its size calls for has come. */
  readonly ready?: Promise<void>;
  resize(width: number, height: number): void;
  draw(frame: FaceFrame): void;
  dispose(): void;
}

const DOWNLOAD_DEADLINE_MS = 60_000;

export async function download(
  url: string,
  signal: AbortSignal,
  priority: RequestPriority = "low",
): Promise<Blob> {
  const request = new AbortController();
  const abort = () => request.abort();
  const deadline = setTimeout(abort, DOWNLOAD_DEADLINE_MS);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { signal: request.signal, credentials: "omit", priority });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return await response.blob();
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", abort);
  }
}
