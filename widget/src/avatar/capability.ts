/** Whether this device should draw the face in 3D. */

const OVERRIDE_KEY = "virtual-banker:renderer";
const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** The renderer that a test or a screenshot asks for in local storage, if any. */
export function forcedRenderer(): "2d" | "3d" | null {
  try {
    const choice = localStorage.getItem(OVERRIDE_KEY);
    return choice === "2d" || choice === "3d" ? choice : null;
  } catch {
    return null; // The page may not use storage.
  }
}

/** Asked before any of the 3D is downloaded. */
export function canAfford3d(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (connection?.saveData) return false;
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const name = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !SOFTWARE_RENDERERS.test(String(name));
}

const SLOW_FRAME_MS = 50;
const PATIENCE_MS = 1500;

/** Notices a device that keeps missing 20 frames a second. One stall, however long, is forgiven. */
export class PaceWatch {
  private debtMs = 0;

  /** Takes the time since the last frame. */
  tooSlow(intervalMs: number): boolean {
    const change = intervalMs > SLOW_FRAME_MS ? Math.min(intervalMs, PATIENCE_MS / 3) : -intervalMs;
    this.debtMs = Math.max(0, this.debtMs + change);
    return this.debtMs > PATIENCE_MS;
  }
}
