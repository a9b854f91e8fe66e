/** Runs in Chromium for studio.py: measures and photographs a model on the widget's own stage. */
import { type Material, type Mesh, Vector3 } from "three";
import { TURN_DEGREES, UNITS_PER_HEAD } from "../src/avatar/flat/mesh";
import { PHOTOS } from "../src/avatar/flat/photos";
import { BUST } from "../src/avatar/framing";
import type { FaceFrame } from "../src/avatar/motion/animator";
import { AXES, type Weights } from "../src/avatar/motion/poses";
import { loadStage, type Stage } from "../src/avatar/solid/stage";

interface Shot {
  weights: Weights;
  /** Left, top, right and bottom, in the mesh's units. */
  box: [number, number, number, number];
  pixelsPerUnit: number;
  /** Meshes that are drawn, and meshes that only hide what is behind them. */
  shown: number[];
  holdouts: number[];
  /** Only what lies between these depths is drawn. */
  nearest: number;
  farthest: number;
}

const LEVEL = { pitch: 0, yaw: 0, roll: 0 };
const REST: FaceFrame = {
  weights: {},
  expression: {},
  visemes: {},
  emotions: {},
  head: LEVEL,
  torso: LEVEL,
  gaze: LEVEL,
  breath: 0,
};

let stage: Stage;

export async function open(url: string) {
  stage = await loadStage(url, {}, new AbortController().signal);
  return {
    unitsPerHead: UNITS_PER_HEAD,
    bust: BUST,
    photos: PHOTOS,
    surfaces: stage.puppet.meshes.map(survey),
  };
}

/** A mesh as the camera sees it, and how each shape, each turn and the breath move it. */
function survey(mesh: Mesh) {
  const rest = project(mesh, {});
  const between = (from: Float32Array, to: Float32Array) => encode(to.map((it, at) => it - (from[at] ?? 0)));
  const turns: Record<string, string> = { breath: between(rest, project(mesh, { breath: 1 })) };
  for (const part of ["head", "torso"]) {
    for (const axis of AXES) {
      const turned = (degrees: number) => project(mesh, { [part]: { ...LEVEL, [axis]: degrees } });
      turns[`${part}.${axis}`] = between(turned(-TURN_DEGREES / 2), turned(TURN_DEGREES / 2));
    }
  }
  const shapes = Object.keys(mesh.morphTargetDictionary ?? {}).map((shape) => [
    shape,
    between(rest, project(mesh, { weights: { [shape]: 1 } })),
  ]);
  const { name, transparent } = mesh.material as Material;
  return {
    name,
    transparent,
    triangles: encode(Float32Array.from(mesh.geometry.index?.array ?? [])),
    points: encode(rest),
    turns,
    shapes: Object.fromEntries(shapes),
  };
}

/** x and y of each vertex in the picture, and its height toward the camera. */
function project(mesh: Mesh, pose: Partial<FaceFrame>): Float32Array {
  const { puppet, camera } = stage;
  puppet.pose({ ...REST, ...pose });
  puppet.root.updateMatrixWorld(true);
  const eye = camera.position;
  const points = new Float32Array(3 * mesh.geometry.getAttribute("position").count);
  const vertex = new Vector3();
  for (let index = 0; 3 * index < points.length; index++) {
    const { x, y, z } = mesh.getVertexPosition(index, vertex).applyMatrix4(mesh.matrixWorld);
    const perspective = eye.z / (eye.z - z);
    vertex.set(x * perspective, -eye.y - (y - eye.y) * perspective, z);
    vertex.multiplyScalar(UNITS_PER_HEAD).toArray(points, 3 * index);
  }
  return points;
}

/** A PNG data URL. Only the box is drawn, since software WebGL pays for every pixel. */
export function photograph({
  weights,
  box,
  pixelsPerUnit,
  shown,
  holdouts,
  nearest,
  farthest,
}: Shot): string {
  const { puppet, camera, renderer } = stage;
  for (const [index, mesh] of puppet.meshes.entries()) {
    const holdout = holdouts.includes(index);
    mesh.visible = holdout || shown.includes(index);
    mesh.userData.order ??= mesh.renderOrder;
    mesh.renderOrder = holdout ? -100 : mesh.userData.order;
    (mesh.material as Material).colorWrite = !holdout;
  }
  const eye = camera.position;
  const [near, far] = [eye.z - nearest / UNITS_PER_HEAD, eye.z - farthest / UNITS_PER_HEAD];
  const across = (x: number) => ((x / UNITS_PER_HEAD) * near) / eye.z;
  const up = (y: number) => ((-y / UNITS_PER_HEAD - eye.y) * near) / eye.z;
  const [left, top, right, bottom] = box;
  camera.projectionMatrix.makePerspective(across(left), across(right), up(top), up(bottom), near, far);
  renderer.setDrawingBufferSize(right - left, bottom - top, pixelsPerUnit);
  stage.draw({ ...REST, weights });
  return stage.element.toDataURL();
}

function encode(numbers: Float32Array): string {
  return (new Uint8Array(numbers.buffer) as Uint8Array & { toBase64(): string }).toBase64();
}
