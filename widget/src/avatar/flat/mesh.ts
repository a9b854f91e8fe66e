/** The triangles that the 2D face's photographs lie on. The generator measures their moves on the 3D model. */
import type { FaceFrame } from "../motion/animator";
import { AXES, type Weights } from "../motion/poses";
import type { Region } from "./photos";

/** Lengths are whole numbers of these, from the jaw, with y downward. */
export const UNITS_PER_HEAD = 2560;
/** The turn for which the head's and the torso's moves are given. */
export const TURN_DEGREES = 10;

export interface PortraitMesh {
  /** The SHA-256 of the model that was photographed. */
  model: string;
  sheetWidth: number;
  /** x and y of each point, with no shape or turn. */
  points: number[];
  /** For each shape, turn and the breath: of each point that it moves, the index less the last one, dx and dy. */
  moves: Record<string, number[]>;
  /** The nearest first. */
  layers: Layer[];
}

export interface Layer {
  /** Three points each, clockwise. */
  triangles: number[];
  photo: Photo;
  /** The lowest first. */
  patches: Patch[];
}

/** Other photographs of a part of a layer. */
export interface Patch {
  region: Region;
  photos: Record<string, Photo>;
  /** The percentage of them that shows at each point. */
  cover: number[];
}

export interface Photo {
  weights: Weights;
  /** Where the jaw would be on the sheet. */
  origin: [number, number];
}

/** How far the figure reaches to either side. */
export function reachOf({ points }: PortraitMesh): number {
  return Math.max(...points.filter((_, index) => index % 2 === 0).map(Math.abs));
}

/** How much of each move a frame has. */
export function amountsOf({ weights, head, torso, breath }: FaceFrame): Weights {
  const amounts: Weights = { ...weights, breath };
  for (const axis of AXES) {
    amounts[`head.${axis}`] = head[axis] / TURN_DEGREES;
    amounts[`torso.${axis}`] = torso[axis] / TURN_DEGREES;
  }
  return amounts;
}

/** How the mesh lies on a picture: `scale` pixels to a unit, with the jaw at `x`, `y`. */
export interface Placement {
  scale: number;
  x: number;
  y: number;
}

/** The x and y of each point, in pixels, after the moves. */
export function place(mesh: PortraitMesh, amounts: Weights, { scale, x, y }: Placement): Float32Array {
  const points = new Float32Array(mesh.points);
  for (const [name, amount] of Object.entries(amounts)) {
    const move = (amount !== 0 && mesh.moves[name]) || [];
    for (let index = 0, at = 0; index < move.length; index += 3) {
      at += 2 * (move[index] ?? 0);
      points[at] = (points[at] ?? 0) + amount * (move[index + 1] ?? 0);
      points[at + 1] = (points[at + 1] ?? 0) + amount * (move[index + 2] ?? 0);
    }
  }
  return points.map((value, index) => value * scale + (index % 2 ? y : x));
}
