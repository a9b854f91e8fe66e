import { Bone, Box3, BoxGeometry, Group, Mesh, Vector2, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import type { FaceFrame } from "../motion/animator";
import { parseModel } from "./model";
import { Puppet } from "./puppet";

/** A whole body 180 units tall, far from the origin, whose head bone has its own idea of up. */
function body() {
  const jaw = new BoxGeometry(4, 4, 4).translate(0, 160, 8);
  const open = jaw.clone().translate(0, -2, 0).getAttribute("position");
  jaw.morphAttributes.position = [Object.assign(open, { name: "jawOpen" })];
  const head = Object.assign(new Bone(), { name: "mixamorig:Head" });
  head.position.y = 160;
  head.rotation.z = Math.PI / 2;
  const model = new Group().add(
    new Mesh(new BoxGeometry(40, 180, 20).translate(0, 90, 0)),
    new Mesh(jaw),
    head,
  );
  model.position.set(300, 50, 0);
  return { model, head };
}

const LEVEL = { pitch: 0, yaw: 0, roll: 0 };
const STILL: FaceFrame = {
  weights: {},
  expression: {},
  visemes: {},
  emotions: {},
  head: LEVEL,
  torso: LEVEL,
  gaze: LEVEL,
  breath: 0,
};

describe("Puppet", () => {
  it("frames the head of a model of any size and place", () => {
    const { root } = new Puppet(body().model, {});
    root.updateMatrixWorld(true);
    const bounds = new Box3().setFromObject(root, true);
    expect([bounds.max.y, bounds.min.y, bounds.max.x]).toEqual([1, -8, 1].map((v) => expect.closeTo(v)));
  });

  it("nods downward whatever the bone's axes", () => {
    const { model, head } = body();
    new Puppet(model, {}).pose({ ...STILL, head: { pitch: 30, yaw: 0, roll: 0 } });
    const nose = new Vector3(0, 0, 1).applyQuaternion(head.quaternion);
    expect([nose.x, nose.y]).toEqual([expect.closeTo(0), expect.closeTo(-0.5)]);
  });

  it("turns the body by the torso, and leaves the head facing where it was told to", () => {
    const { model, head } = body();
    new Puppet(model, {}).pose({ ...STILL, torso: { ...LEVEL, yaw: 30 } });
    expect(model.getWorldDirection(new Vector3()).x).toBeCloseTo(0.5);
    expect(head.getWorldDirection(new Vector3()).x).toBeCloseTo(0);
  });

  it("lifts the shoulders more than the head on a breath", () => {
    const { model, head } = body();
    const puppet = new Puppet(model, {});
    const heightsAt = (breath: number) => {
      puppet.pose({ ...STILL, breath });
      return new Vector2(
        model.localToWorld(new Vector3(0, 160, 0)).y,
        head.getWorldPosition(new Vector3()).y,
      );
    };
    const { x: shoulders, y: crown } = heightsAt(1).sub(heightsAt(0));
    expect(crown).toBeGreaterThan(0);
    expect(shoulders).toBeGreaterThan(1.5 * crown);
  });
});

describe("parseModel", () => {
  it.each(["", "<!doctype html><title>Not found</title>"])("refuses %j", async (content) => {
    await expect(parseModel(new Blob([content]))).rejects.toThrow("not a GLB");
  });
});
