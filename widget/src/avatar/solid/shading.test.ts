import { BufferGeometry, Group, Mesh, MeshPhysicalMaterial, ShaderMaterial, Texture } from "three";
import { describe, expect, it } from "vitest";
import { applyShading } from "./shading";

async function shade(userData: object): Promise<Mesh> {
  const mesh = new Mesh(new BufferGeometry(), new MeshPhysicalMaterial({ name: "skin", userData }));
  await applyShading(new Group().add(mesh), async () => new Texture());
  return mesh;
}

describe("applyShading", () => {
  it.each([{}, { virtualBanker: { shader: "velvet" } }])(
    "leaves a material with extras %j alone",
    async (extras) => {
      expect((await shade(extras)).material).toBeInstanceOf(MeshPhysicalMaterial);
    },
  );

  it("deepens a smile's lines with the smile, and no others", async () => {
    const mesh = await shade({ virtualBanker: { shader: "skin", wrinkles: 0 } });
    if (!(mesh.material instanceof ShaderMaterial)) throw new Error("The skin kept its plain material");
    mesh.morphTargetDictionary = { jawOpen: 0, mouthSmileLeft: 1, mouthSmileRight: 2 };
    mesh.morphTargetInfluences = [1, 0.25, 0.25];
    Reflect.apply(mesh.onBeforeRender, mesh, []);
    expect(mesh.material.uniforms.tension?.value.toArray()).toEqual([0.5, 0, 0]);
  });
});
