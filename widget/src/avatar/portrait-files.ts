/** What the 2D face needs before it can show: its code, its mesh and its small sheet. */
import type { Avatar } from "../wire";
import { download, type Face } from "./face";
import { PRESETS } from "./presets";

type OpenPortrait = (signal: AbortSignal) => Face;

const loaded = new Map<Avatar["preset"], Promise<OpenPortrait>>();

/** Fetched and decoded once, so that a page may ask before there is a session to show the face in. */
export function loadPortrait(preset: Avatar["preset"]): Promise<OpenPortrait> {
  const portrait = loaded.get(preset) ?? load(preset);
  loaded.set(preset, portrait);
  portrait.catch(() => loaded.delete(preset));
  return portrait;
}

async function load(preset: Avatar["preset"]): Promise<OpenPortrait> {
  const { mesh, small, large } = PRESETS[preset].portrait;
  const { signal } = new AbortController();
  const [{ readPortrait }, meshFile, sheetFile] = await Promise.all([
    import("./flat/portrait"),
    download(mesh, signal, "high"),
    download(small, signal, "high"),
  ]);
  return readPortrait(meshFile, sheetFile, large);
}
