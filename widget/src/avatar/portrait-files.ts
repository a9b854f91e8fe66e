/** What the 2D face needs before it can show: its code, its mesh and its small sheet. */
import type { Avatar } from "../wire";
import { download } from "./face";
import { PRESETS } from "./presets";

type Files = [code: typeof import("./flat/portrait"), mesh: Blob, sheet: Blob];

const fetched = new Map<Avatar["preset"], Promise<Files>>();

/** Fetched once, so that a page may ask before there is a session to show the face in. */
export function portraitFiles(preset: Avatar["preset"]): Promise<Files> {
  const { mesh, small } = PRESETS[preset].portrait;
  const { signal } = new AbortController();
  const files =
    fetched.get(preset) ??
    Promise.all([import("./flat/portrait"), download(mesh, signal, "high"), download(small, signal, "high")]);
  fetched.set(preset, files);
  files.catch(() => fetched.delete(preset));
  return files;
}
