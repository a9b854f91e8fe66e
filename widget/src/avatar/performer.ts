/** Keeps a face moving inside an element: the 2D one at once, the 3D one for as long as the device copes. */
import type { Avatar } from "../wire";
import { canAfford3d, forcedRenderer, PaceWatch } from "./capability";
import type { Face } from "./face";
import { Animator, type FaceFrame, type Situation } from "./motion/animator";
import { loadPortrait } from "./portrait-files";
import { PRESETS } from "./presets";

/** The avatar's root element, which tells tests and benchmarks what it drew last. */
export interface AvatarElement extends HTMLElement {
  appliedFace?: Pick<FaceFrame, "weights" | "visemes"> & { positionMs: number | null };
}

/** To spare the battery, a silent face is drawn about 30 times a second, and none at a fast screen's pace. */
const SILENT_FRAME_MS = 28;
const SPEAKING_FRAME_MS = 9;

export class Performer {
  private readonly animator = new Animator();
  private readonly stopped = new AbortController();
  private readonly observer = new ResizeObserver(() => this.resize());
  private readonly pace = new PaceWatch();
  private readonly forced = forcedRenderer();
  private flat: Face | null = null;
  private solid: Face | null = null;
  private visible = false;
  private request = 0;
  private tickedAtMs = 0;
  private drawnAtMs = 0;

  constructor(
    private readonly root: AvatarElement,
    avatar: Avatar,
    private readonly situation: () => Situation,
  ) {
    this.observer.observe(root);
    this.request = requestAnimationFrame(this.tick);
    this.present();
    void this.load(avatar);
  }

  stop(): void {
    this.stopped.abort();
    cancelAnimationFrame(this.request);
    this.observer.disconnect();
    this.flat?.dispose();
    this.solid?.dispose();
  }

  private async load(avatar: Avatar): Promise<void> {
    const { signal } = this.stopped;
    const { model } = PRESETS[avatar.preset];
    this.flat = await this.attempt("2D", async () => (await loadPortrait(avatar.preset))(signal));
    this.present();
    await this.flat?.ready; // The model would take the line from it.
    await idle();
    if (signal.aborted || !(this.forced ? this.forced === "3d" : canAfford3d())) return;
    this.solid = await this.attempt("3D", async () => {
      const { loadStage } = await import("./solid/stage");
      return loadStage(avatar.model_url ?? model, avatar.shape_names, signal);
    });
    this.solid?.element.addEventListener("webglcontextlost", () => this.fallBack(), { signal });
    this.present();
  }

  /** The conversation needs no face, so a failure is only reported. */
  private async attempt(kind: string, load: () => Promise<Face>): Promise<Face | null> {
    try {
      const face = await load();
      if (!this.stopped.signal.aborted) return face;
      face.dispose();
    } catch (error) {
      if (!this.stopped.signal.aborted)
        console.warn(`Virtual Banker: the ${kind} face did not load. ${error}`);
    }
    return null;
  }

  private fallBack(): void {
    const { solid } = this;
    this.solid = null;
    solid?.dispose();
    this.present();
  }

  private present(): void {
    if (this.stopped.signal.aborted) return;
    const face = this.solid ?? this.flat;
    this.root.dataset.renderer = this.solid ? "3d" : "2d";
    this.root.replaceChildren(...(face ? [face.element] : []));
    this.resize();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.root;
    this.visible = clientWidth > 0 && clientHeight > 0;
    if (!this.visible) return;
    (this.solid ?? this.flat)?.resize(clientWidth, clientHeight);
    this.draw(performance.now(), this.situation()); // Resizing clears a canvas.
  }

  private readonly tick = (): void => {
    this.request = requestAnimationFrame(this.tick);
    const nowMs = performance.now();
    const intervalMs = nowMs - this.tickedAtMs;
    this.tickedAtMs = nowMs;
    if (!this.visible) return;
    if (this.solid && !this.forced && this.pace.tooSlow(intervalMs)) this.fallBack();
    const situation = this.situation();
    const speaking = situation.speech !== null || this.root.appliedFace?.positionMs != null;
    if (nowMs - this.drawnAtMs >= (speaking ? SPEAKING_FRAME_MS : SILENT_FRAME_MS))
      this.draw(nowMs, situation);
  };

  private draw(nowMs: number, situation: Situation): void {
    const face = this.solid ?? this.flat;
    if (!face) return;
    const frame = this.animator.frame(nowMs, situation);
    face.draw(frame);
    this.drawnAtMs = nowMs;
    const positionMs = situation.speech?.positionMs ?? null;
    this.root.appliedFace = { weights: frame.weights, visemes: frame.visemes, positionMs };
  }
}

function idle(): Promise<unknown> {
  return new Promise((resolve) =>
    typeof requestIdleCallback === "function"
      ? requestIdleCallback(resolve, { timeout: 2000 })
      : setTimeout(resolve, 200),
  );
}
