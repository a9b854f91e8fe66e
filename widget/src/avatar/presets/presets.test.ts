import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { describe, expect, it } from "vitest";
import { POSES } from "../motion/poses";
import { PRESETS } from ".";

const validator = createRequire(import.meta.url)("gltf-validator");
const read = (name: string) => readFileSync(new URL(name, import.meta.url));

describe.each(Object.keys(PRESETS))("%s", (preset) => {
  const model = new Uint8Array(read(`${preset}.glb`));

  it("is valid glTF within 3.7 MB and 70,000 triangles", { timeout: 120_000 }, async () => {
    const { issues, info } = await validator.validateBytes(model);
    expect(issues.messages.filter(({ severity }: { severity: number }) => severity < 2)).toEqual([]);
    expect(model.length).toBeLessThanOrEqual(3_700_000);
    expect(info.totalTriangleCount).toBeLessThanOrEqual(70_000);
    expect(info.extensionsRequired).toEqual(["KHR_mesh_quantization"]);
  });

  it("has the ARKit shapes and a neck and head rig", { timeout: 120_000 }, async () => {
    const root = (await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(model)).getRoot();
    const skin = root.listNodes().find((node) => node.getName() === "skin");
    const bones = skin?.getSkin()?.listJoints() ?? [];
    expect(bones.map((bone) => bone.getName())).toEqual(["Chest", "Neck", "Head"]);
    expect(skin?.getMesh()?.getExtras().targetNames).toEqual(POSES.shapes.toSorted());
  });
});
