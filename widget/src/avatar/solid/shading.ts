/** Gives the presets' materials the shaders that their `extras` ask for. Other materials stay as they are. */
import { Mesh, MeshPhysicalMaterial, type Object3D, ShaderMaterial, type Texture, Vector3 } from "three";
import { LAMP_CONSTANTS } from "./lighting";
import { FRAGMENTS, VERTEX } from "./shaders";

interface Shading {
  shader: string;
  /** Indices of textures, for which glTF's materials have no place. */
  grain?: number;
  wrinkles?: number;
  grainRepeat?: number;
}

type TextureAt = (index: number) => Promise<Texture>;

export async function applyShading(model: Object3D, textureAt: TextureAt): Promise<void> {
  for (const mesh of model.getObjectsByProperty("isMesh", true)) {
    if (!(mesh instanceof Mesh && mesh.material instanceof MeshPhysicalMaterial)) continue;
    const shading: Shading | undefined = mesh.material.userData.virtualBanker;
    if (!shading || !(shading.shader in FRAGMENTS)) continue;
    const material = await shaded(mesh.material, shading, textureAt);
    mesh.material = material;
    mesh.onBeforeRender = () => material.uniforms.tension?.value.fromArray(tensionOf(mesh));
  }
}

async function shaded(plain: MeshPhysicalMaterial, shading: Shading, textureAt: TextureAt) {
  const optional = (index?: number) => (index === undefined ? null : textureAt(index));
  const values = {
    baseColor: plain.color,
    roughness: plain.roughness,
    specular: plain.specularIntensity,
    colorMap: plain.map,
    reliefMap: plain.normalMap,
    finishMap: plain.roughnessMap,
    grainMap: await optional(shading.grain),
    grainRepeat: shading.grainRepeat ?? 1,
    wrinkleMap: await optional(shading.wrinkles),
    tension: new Vector3(),
  };
  const { name, side, transparent, depthWrite } = plain;
  return new ShaderMaterial({
    ...{ name, side, transparent, depthWrite, vertexColors: true },
    // Pushes back surfaces seen edge on, such as the mouth's lining, which would speckle the cheeks.
    polygonOffset: shading.shader === "skin" || shading.shader === "gloss",
    polygonOffsetFactor: 1,
    defines: { ...LAMP_CONSTANTS, WRINKLES: values.wrinkleMap !== null },
    uniforms: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { value }])),
    vertexShader: VERTEX,
    fragmentShader: FRAGMENTS[shading.shader],
  });
}

/** How deep the lines of a smile, of raised brows and of a frown are now. */
function tensionOf({ morphTargetDictionary, morphTargetInfluences }: Mesh): number[] {
  const weight = (shape: string) => morphTargetInfluences?.[morphTargetDictionary?.[shape] ?? -1] ?? 0;
  const both = (shape: string) => weight(`${shape}Left`) + weight(`${shape}Right`);
  const tensions = [
    both("mouthSmile"),
    weight("browInnerUp") + both("browOuterUp") / 3,
    1.3 * both("browDown"),
  ];
  return tensions.map((tension) => Math.min(1, tension));
}
