import type { Avatar } from "../../wire";
import mayaModel from "./maya.glb?url";
import mayaLarge from "./maya.large.webp?url";
import mayaMesh from "./maya.mesh.json?url";
import mayaSmall from "./maya.small.webp?url";
import theoModel from "./theo.glb?url";
import theoLarge from "./theo.large.webp?url";
import theoMesh from "./theo.mesh.json?url";
import theoSmall from "./theo.small.webp?url";

/** The 2D face: a mesh, and the same sheet of photographs in two sizes. */
type PortraitFiles = Record<"mesh" | "small" | "large", string>;

export const PRESETS: Record<Avatar["preset"], { model: string; portrait: PortraitFiles }> = {
  maya: { model: mayaModel, portrait: { mesh: mayaMesh, small: mayaSmall, large: mayaLarge } },
  theo: { model: theoModel, portrait: { mesh: theoMesh, small: theoSmall, large: theoLarge } },
};
