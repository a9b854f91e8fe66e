/** Poses any model that faces +Z: its morph targets, and its neck, head and eyes where it has bones. */
import { Bone, Box3, Euler, Group, MathUtils, Mesh, type Object3D, Quaternion, Vector3 } from "three";
import type { FaceFrame } from "../motion/animator";
import type { Angles, Weights } from "../motion/poses";
import { ShapeMap } from "./shapes";

const NECK_SHARE = 0.4;
/** In the puppet's units. Only the bust shows, so the whole body can turn here, with or without bones. */
const WAIST = new Vector3(0, -2.2, -0.5);
/** Breathing in lifts the shoulders and opens the chest; the head rides half as far. */
const BREATH = { rise: 0.008, pitch: -0.2, headShare: 0.5 };

/** Turns a node about the model's axes, however its own are arranged. */
class Joint {
  private readonly rest: Quaternion;
  private readonly world: Quaternion;
  private readonly place: Vector3;
  private readonly up = new Vector3(0, 1, 0);

  constructor(
    private readonly node: Object3D,
    private readonly share: number,
  ) {
    this.rest = node.quaternion.clone();
    this.world = node.getWorldQuaternion(new Quaternion());
    this.place = node.position.clone();
    node.parent?.worldToLocal(this.up.add(node.getWorldPosition(new Vector3()))).sub(this.place);
  }

  lift(height: number): void {
    this.node.position.copy(this.place).addScaledVector(this.up, height);
  }

  turn({ pitch, yaw, roll }: Angles): void {
    const scale = this.share * MathUtils.DEG2RAD;
    const turn = new Quaternion().setFromEuler(new Euler(pitch * scale, yaw * scale, roll * scale, "YXZ"));
    this.node.quaternion.copy(this.world).invert().multiply(turn).multiply(this.world).premultiply(this.rest);
  }
}

export class Puppet {
  /** The model, scaled and moved so that its jaw is at the origin and its crown at y = 1. */
  readonly root = new Group();
  readonly meshes: Mesh[] = [];
  private readonly shapes: ShapeMap;
  private readonly waist: Joint;
  private readonly headJoints: Joint[];
  private readonly eyeJoints: Joint[];

  constructor(model: Object3D, shapeNames: Record<string, string>) {
    const bones: Bone[] = [];
    model.traverse((node) => {
      if (node instanceof Bone) bones.push(node);
      if (node instanceof Mesh) this.meshes.push(node);
      node.frustumCulled = false;
    });
    const targets = this.meshes.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary ?? {}));
    this.shapes = new ShapeMap([...new Set(targets)], shapeNames);

    model.updateMatrixWorld(true);
    const jaw = this.findJaw();
    const crown = new Box3().setFromObject(model, true).max.y;
    model.position.sub(jaw);
    const body = new Group().add(model);
    body.scale.setScalar(1 / (crown - jaw.y));
    body.position.sub(WAIST);
    const waist = new Group().add(body);
    waist.position.copy(WAIST);
    this.root.add(waist);
    this.waist = new Joint(waist, 1);

    const head = bones.find(({ name }) => /head$/i.test(name));
    const neck = head && bones.find(({ name }) => /neck[_0-9]*$/i.test(name));
    if (neck) this.headJoints = [new Joint(neck, NECK_SHARE), new Joint(head, 1 - NECK_SHARE)];
    else this.headJoints = [head ? new Joint(head, 1) : new Joint(body, NECK_SHARE)];
    const eyes = this.shapes.has("eyeLookInLeft")
      ? []
      : bones.filter(({ name }) => /eye(_?[lr])?$/i.test(name));
    this.eyeJoints = eyes.map((eye) => new Joint(eye, 1));
  }

  pose(frame: FaceFrame): void {
    this.morph(this.shapes.translate(frame));
    const { head, breath } = frame;
    const torso = { ...frame.torso, pitch: frame.torso.pitch + BREATH.pitch * breath };
    const turn = { pitch: head.pitch - torso.pitch, yaw: head.yaw - torso.yaw, roll: head.roll - torso.roll };
    this.waist.turn(torso);
    this.waist.lift(BREATH.rise * breath);
    this.headJoints[0]?.lift((BREATH.headShare - 1) * BREATH.rise * breath);
    for (const joint of this.headJoints) joint.turn(turn);
    for (const joint of this.eyeJoints) joint.turn(frame.gaze);
  }

  private morph(influences: Weights): void {
    for (const { morphTargetDictionary, morphTargetInfluences } of this.meshes) {
      if (!morphTargetDictionary || !morphTargetInfluences) continue;
      for (const [name, index] of Object.entries(morphTargetDictionary)) {
        morphTargetInfluences[index] = influences[name] ?? 0;
      }
    }
  }

  /** The middle of whatever moves when the mouth opens: the one landmark that every usable model has. */
  private findJaw(): Vector3 {
    const faces = this.meshes.filter((mesh) => mesh.morphTargetDictionary);
    const positionsWith = (influences: Weights) => {
      this.morph(influences);
      return faces.flatMap(sampleVertices);
    };
    const open = positionsWith(Object.fromEntries(this.shapes.mouthOpeners.map((name) => [name, 1])));
    const jaw = new Vector3();
    let total = 0;
    positionsWith({}).forEach((shut, index) => {
      const travel = shut.distanceToSquared(open[index] ?? shut);
      jaw.addScaledVector(shut, travel);
      total += travel;
    });
    if (total === 0) throw new Error(`The model's ${this.shapes.mouthOpeners.join(", ")} moves nothing`);
    return jaw.divideScalar(total);
  }
}

/** A few thousand of a mesh's vertices as posed, so that a dense model does not stall the page. */
function sampleVertices(mesh: Mesh): Vector3[] {
  const { count } = mesh.geometry.getAttribute("position");
  const step = Math.ceil(count / 3000);
  return Array.from({ length: Math.floor(count / step) }, (_, index) =>
    mesh.getVertexPosition(index * step, new Vector3()).applyMatrix4(mesh.matrixWorld),
  );
}
