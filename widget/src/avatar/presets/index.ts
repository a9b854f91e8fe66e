import type { Avatar } from "../../wire";
import mayaModel from "./maya.glb?url";
import mayaPortrait from "./maya.webp?url";
import theoModel from "./theo.glb?url";
import theoPortrait from "./theo.webp?url";

export const PRESETS: Record<Avatar["preset"], { model: string; portrait: string }> = {
  maya: { model: mayaModel, portrait: mayaPortrait },
  theo: { model: theoModel, portrait: theoPortrait },
};
