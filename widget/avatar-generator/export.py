"""Writes parts and a rig as a GLB that is small without compression, and so needs no decoder."""

import numpy as np
from glb import INDICES, Glb, Json, quantise
from maths import Array
from mesh import Material, Part, join
from rig import Rig

METRES = 0.1
SMALLEST_MOVE = 0.0012
CREDIT = "From MakeHuman data (CC0) in NAVER's anny, with face units by Mika Suominen"


def export(parts: list[Part], rig: Rig, shapes: list[str]) -> bytes:
    glb = Glb(
        {
            "asset": {"version": "2.0", "generator": "Virtual Banker", "copyright": CREDIT},
            "extensionsUsed": ["KHR_mesh_quantization", "KHR_materials_specular", "KHR_materials_unlit"],
            "extensionsRequired": ["KHR_mesh_quantization"],
            "scene": 0,
            "scenes": [{"nodes": [0]}],
        }
    )
    _add_bones(glb, rig)
    for material in dict.fromkeys(part.material for part in parts):
        part = join([part for part in parts if part.material is material])
        mesh: Json = {"name": material.name, "primitives": [_primitive(glb, part, rig)]}
        if part.morphs is not None:
            mesh["extras"] = {"targetNames": shapes}
        node: Json = {"name": material.name, "mesh": glb.add("meshes", mesh)}
        if material.follows == "both":
            node["skin"] = 0
            siblings = glb.document["scenes"][0]["nodes"]
        else:
            bone = material.follows.title()
            node["translation"] = (-METRES * rig.bones[bone]).tolist()
            siblings = glb.document["nodes"][list(rig.bones).index(bone)]["children"]
        siblings.append(glb.add("nodes", node))
    return glb.to_bytes()


def _add_bones(glb: Glb, rig: Rig) -> None:
    positions = METRES * np.array(list(rig.bones.values()))
    offsets = np.diff(positions, axis=0, prepend=0)
    for index, name in enumerate(rig.bones):
        children = [index + 1] if index + 1 < len(rig.bones) else []
        glb.add("nodes", {"name": name, "translation": offsets[index].tolist(), "children": children})
    unbind = np.tile(np.eye(4, dtype="float32"), (len(positions), 1, 1))
    unbind[:, 3, :3] = -positions
    glb.add("skins", {"joints": list(range(len(positions))), "inverseBindMatrices": glb.array(unbind)})


def _primitive(glb: Glb, part: Part, rig: Rig) -> Json:
    # Eight bits are enough for dark colours once they are scaled up to the brightest.
    brightest = part.colors.max(0).clip(1e-3, 1)
    attributes = {
        "POSITION": glb.attribute(quantise(METRES * part.points, "int16"), bounds=True),
        "NORMAL": glb.attribute(quantise(part.normals, "int8")),
        "COLOR_0": glb.attribute(quantise(part.colors / brightest, "uint8")),
    }
    if part.uv is not None:
        tiled = part.uv.min() < 0 or part.uv.max() > 1
        attributes["TEXCOORD_0"] = glb.attribute(
            part.uv.astype("float32") if tiled else quantise(part.uv, "uint16")
        )
    if part.material.follows == "both":
        weights = quantise(np.pad(rig.weights(part.points), ((0, 0), (0, 1))), "uint8").astype(int)
        weights[np.arange(len(weights)), weights.argmax(1)] += 255 - weights.sum(1)
        joints = np.arange(4) * (weights > 0)
        attributes["JOINTS_0"] = glb.attribute(joints.astype("uint8"), normalized=False)
        attributes["WEIGHTS_0"] = glb.attribute(weights.astype("uint8"))
    primitive: Json = {
        "attributes": attributes,
        "indices": glb.array(part.triangles.ravel().astype("uint16"), target=INDICES),
        "material": _material(glb, part.material, brightest),
    }
    if part.morphs is not None:
        targets = []
        for index, moves in enumerate(part.morphs):
            visible = np.linalg.norm(moves, axis=1, keepdims=True) > SMALLEST_MOVE
            target = {
                "POSITION": glb.sparse_attribute(quantise(METRES * moves * visible, "int16"), bounds=True)
            }
            if part.normal_morphs is not None:
                target["NORMAL"] = glb.sparse_attribute(quantise(part.normal_morphs[index], "int8"))
            targets.append(target)
        primitive["targets"] = targets
    return primitive


def _material(glb: Glb, material: Material, color: Array) -> int:
    surface: Json = {
        "baseColorFactor": color.tolist(),
        "metallicFactor": 0,
        "roughnessFactor": material.roughness,
    }
    if material.texture is not None:
        surface["baseColorTexture"] = glb.texture(material.texture)
    if material.roughness_texture is not None:
        surface["metallicRoughnessTexture"] = glb.texture(material.roughness_texture)
    lit = {"KHR_materials_specular": {"specularFactor": material.specular}}
    return glb.add(
        "materials",
        {
            "name": material.name,
            "pbrMetallicRoughness": surface,
            "alphaMode": "BLEND" if material.blended else "OPAQUE",
            "doubleSided": material.double_sided,
            "extensions": lit if material.specular else {"KHR_materials_unlit": {}},
        },
    )
