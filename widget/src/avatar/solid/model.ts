/** Reads a GLB in a way that a strict content security policy allows. */
import { type Group, Texture } from "three";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { applyShading } from "./shading";

const MAX_BYTES = 30 * 2 ** 20;
const GLB_MAGIC = 0x46546c67;
const JSON_OFFSET = 20;

export async function parseModel(file: Blob): Promise<Group> {
  if (file.size > MAX_BYTES) throw new Error(`The model is ${file.size} bytes; the limit is ${MAX_BYTES}`);
  const bytes = await file.arrayBuffer();
  const loader = new GLTFLoader().register(decodeImagesInPlace);
  // The decoder is WebAssembly, which a policy must allow, so only a model that needs it loads it.
  if (extensionsOf(bytes).some((name) => name.endsWith("_meshopt_compression"))) {
    loader.setMeshoptDecoder((await import("three/addons/libs/meshopt_decoder.module.js")).MeshoptDecoder);
  }
  const { scene, parser } = await loader.parseAsync(bytes, "");
  await applyShading(scene, (index) => parser.getDependency("texture", index));
  return scene;
}

function extensionsOf(bytes: ArrayBuffer): string[] {
  const header = new DataView(bytes);
  if (bytes.byteLength < JSON_OFFSET || header.getUint32(0, true) !== GLB_MAGIC) {
    throw new Error("The model is not a GLB file");
  }
  const json = new Uint8Array(bytes, JSON_OFFSET, header.getUint32(12, true));
  return JSON.parse(new TextDecoder().decode(json)).extensionsUsed ?? [];
}

/** three.js fetches embedded images from blob: addresses, which a strict policy forbids. */
function decodeImagesInPlace(parser: GLTFParser): GLTFLoaderPlugin {
  parser.loadImageSource = async (index) => {
    const { bufferView, mimeType } = parser.json.images[index];
    if (bufferView === undefined) throw new Error("The model's images must be inside the GLB");
    const file = new Blob([await parser.getDependency("bufferView", bufferView)], { type: mimeType });
    const image = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    const texture = new Texture(image);
    texture.anisotropy = 4;
    texture.needsUpdate = true;
    return texture;
  };
  return { name: "decode_images_in_place" };
}
