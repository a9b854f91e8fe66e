"""Writes parts and a rig as a GLB that is small without compression, and so needs no decoder."""

import numpy as np
from glb import INDICES, Glb, Json, quantise
from maths import Array
from mesh import Material, Part, join, tangents_around
from rig import Rig

METRES = 0.1
STEP = 0.001
"""Positions are stored as whole tenths of a millimetre."""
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
        if targets := _morph_targets(glb, part, shapes):
            mesh["primitives"][0]["targets"] = list(targets.values())
            mesh["extras"] = {"targetNames": list(targets)}
        node: Json = {"name": material.name, "mesh": glb.add("meshes", mesh)}
        if material.follows == "both":
            node["skin"] = 0
            siblings = glb.document["scenes"][0]["nodes"]
        else:
            bone = material.follows.title()
            node["translation"] = (-METRES * rig.bones[bone]).tolist()
            node["scale"] = [METRES * STEP] * 3
            siblings = glb.document["nodes"][list(rig.bones).index(bone)]["children"]
        siblings.append(glb.add("nodes", node))
    return glb.to_bytes()


def _add_bones(glb: Glb, rig: Rig) -> None:
    positions = METRES * np.array(list(rig.bones.values()))
    offsets = np.diff(positions, axis=0, prepend=0)
    for index, name in enumerate(rig.bones):
        children = [index + 1] if index + 1 < len(rig.bones) else []
        glb.add("nodes", {"name": name, "translation": offsets[index].tolist(), "children": children})
    unbind = np.tile(np.diag([METRES * STEP] * 3 + [1]).astype("float32"), (len(positions), 1, 1))
    unbind[:, 3, :3] = -positions
    glb.add("skins", {"joints": list(range(len(positions))), "inverseBindMatrices": glb.array(unbind)})


def _primitive(glb: Glb, part: Part, rig: Rig) -> Json:
    # Eight bits are enough for dark colours once they are scaled up to the brightest.
    brightest = part.colors.max(0).clip(1e-3, 1)
    positions = (part.points / STEP).round().astype("int16")
    attributes = {
        "POSITION": glb.attribute(positions, normalized=False, bounds=True),
        "COLOR_0": glb.attribute(quantise(part.colors / brightest, "uint8")),
    }
    if part.material.shader:
        normals = np.where(part.normals.any(1, keepdims=True), part.normals, [0, 0, 1])
        tangents = tangents_around(part.points, normals) if part.tangents is None else part.tangents
        light = np.tile([1, 1, 1, 0], (len(normals), 1)) if part.light is None else part.light
        attributes["NORMAL"] = glb.attribute(quantise(normals, "int8"))
        attributes["TANGENT"] = glb.attribute(quantise(np.c_[tangents, np.ones(len(tangents))], "int8"))
        attributes["_LIGHT"] = glb.attribute(quantise(light, "uint8"))
    if part.wrinkles is not None:
        attributes["_WRINKLES"] = glb.attribute(quantise(part.wrinkles, "uint8"))
    if part.uv is not None:
        attributes["TEXCOORD_0"] = glb.attribute(quantise(part.uv, "uint16"))
    if part.material.follows == "both":
        weights = quantise(np.pad(rig.weights(part.points), ((0, 0), (0, 1))), "uint8").astype(int)
        weights[np.arange(len(weights)), weights.argmax(1)] += 255 - weights.sum(1)
        joints = np.arange(4) * (weights > 0)
        attributes["JOINTS_0"] = glb.attribute(joints.astype("uint8"), normalized=False)
        attributes["WEIGHTS_0"] = glb.attribute(weights.astype("uint8"))
    return {
        "attributes": attributes,
        "indices": glb.array(part.triangles.ravel().astype("uint16"), target=INDICES),
        "material": _material(glb, part.material, brightest),
    }


def _morph_targets(glb: Glb, part: Part, shapes: list[str]) -> dict[str, Json]:
    """The shapes that move this part. The skin lists all, so that one mesh names the whole set."""
    if part.morphs is None:
        return {}
    targets = {}
    for index, name in enumerate(shapes):
        moves = (part.morphs[index] / STEP).round()
        moves *= abs(moves).max(1, keepdims=True) > 1
        turns = None if part.normal_morphs is None else part.normal_morphs[index]
        if moves.any() or part.material.shader == "skin":
            targets[name] = glb.morph_target(moves, turns)
    return targets


def _material(glb: Glb, material: Material, color: Array) -> int:
    surface: Json = {
        "baseColorFactor": color.tolist(),
        "metallicFactor": 0,
        "roughnessFactor": material.roughness,
    }
    entry: Json = {
        "name": material.name,
        "pbrMetallicRoughness": surface,
        "alphaMode": "BLEND" if material.blended else "OPAQUE",
        "doubleSided": material.double_sided,
        "extensions": {"KHR_materials_unlit": {}},
    }
    for owner, slot, pixels, quality in (
        (surface, "baseColorTexture", material.color, 88),
        (surface, "metallicRoughnessTexture", material.finish, 80),
        (entry, "normalTexture", material.relief, 90),
    ):
        if pixels is not None:
            owner[slot] = {"index": glb.texture(pixels, quality)}
    if material.shader:
        shading: Json = {"shader": material.shader, "grainRepeat": material.grain_repeat}
        for slot, pixels, quality in (("grain", material.grain, 80), ("wrinkles", material.wrinkles, 94)):
            if pixels is not None:
                shading[slot] = glb.texture(pixels, quality)
        entry["extensions"] = {"KHR_materials_specular": {"specularFactor": material.specular}}
        entry["extras"] = {"virtualBanker": shading}
    return glb.add("materials", entry)
