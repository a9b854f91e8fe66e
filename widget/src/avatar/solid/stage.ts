/** The 3D face. This module and three.js load only on a device that will draw it. */
import {
  type Material,
  MathUtils,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  Texture,
  WebGLRenderer,
} from "three";
import { download, type Face } from "../face";
import { framing } from "../framing";
import type { FaceFrame } from "../motion/animator";
import { createLights } from "./lighting";
import { parseModel } from "./model";
import { Puppet } from "./puppet";

/** In the puppet's units: the jaw is at 0 and the crown at 1. */
const LENS = { distance: 6.5, level: 0.42 };
const MAX_PIXELS = 1_500_000;

export async function loadStage(
  url: string,
  shapeNames: Record<string, string>,
  signal: AbortSignal,
): Promise<Stage> {
  const model = await parseModel(await download(url, signal));
  await yieldToPage();
  const stage = new Stage(new Puppet(model, shapeNames));
  try {
    await stage.warmUp();
  } catch (error) {
    stage.dispose();
    throw error;
  }
  return stage;
}

export class Stage implements Face {
  readonly renderer = new WebGLRenderer({
    alpha: true,
    antialias: true,
    powerPreference: "low-power",
  });
  readonly element = this.renderer.domElement;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(undefined, 1, 3, 12);

  constructor(readonly puppet: Puppet) {
    Object.assign(this.element.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
    this.scene.add(puppet.root, ...createLights());
    this.camera.position.set(0, LENS.level, LENS.distance);
  }

  /** Compiles and uploads in small steps, so that typing and audio carry on between them. */
  async warmUp(): Promise<void> {
    for (const mesh of this.puppet.meshes) {
      await yieldToPage();
      await this.renderer.compileAsync(mesh, this.camera, this.scene);
    }
    for (const texture of this.puppet.meshes.flatMap((mesh) => mesh.material).flatMap(texturesOf)) {
      await yieldToPage();
      this.renderer.initTexture(texture);
    }
  }

  resize(width: number, height: number, ratio = pixelRatio(width * height)): void {
    this.renderer.setDrawingBufferSize(width, height, ratio);
    // The lens is level with the eyes and shifted, not tilted, so the banker meets the customer's gaze.
    const shown = framing(width, height);
    const above = shown.top - LENS.level;
    const reach = Math.max(above, shown.height - above);
    this.camera.fov = 2 * MathUtils.radToDeg(Math.atan(reach / LENS.distance));
    this.camera.setViewOffset(shown.width, 2 * reach, 0, reach - above, shown.width, shown.height);
  }

  draw(frame: FaceFrame): void {
    this.puppet.pose(frame);
    this.renderer.render(this.scene, this.camera);
  }

  dispose(): void {
    this.element.remove();
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // Frees every buffer and texture at once.
  }
}

function texturesOf(material: Material): Texture[] {
  const values =
    material instanceof ShaderMaterial
      ? Object.values(material.uniforms).map(({ value }) => value)
      : Object.values(material);
  return values.filter((value) => value instanceof Texture);
}

/** Lashes and hair need two samples a pixel even on an ordinary screen. */
function pixelRatio(area: number): number {
  return Math.min(Math.max(2, devicePixelRatio), Math.sqrt(MAX_PIXELS / area));
}

function yieldToPage(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
