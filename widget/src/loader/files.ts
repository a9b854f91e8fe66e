/** Fetches the rest of the widget, from wherever this script came. */

import type { FaceToFace } from "../host";

/** Hashed files, filled in by the build. */
declare const CHAT_FILE: string;
declare const FACE_TO_FACE_FILE: string;

export const SCRIPT = (document.currentScript as HTMLScriptElement | null)?.src || location.href;

const failures = new Map<string, number>();

async function importFile(file: string) {
  // A browser remembers a failed import by its address, so a new try needs a new one.
  const failed = failures.get(file) ?? 0;
  try {
    return await import(/* @vite-ignore */ new URL(failed ? `${file}?try=${failed}` : file, SCRIPT).href);
  } catch (error) {
    failures.set(file, failed + 1);
    throw error;
  }
}

export const importChat = (): Promise<typeof import("../chat")> => importFile(CHAT_FILE);

export async function importFaceToFace(): Promise<FaceToFace> {
  // The view imports the chat by its first address, and would bring in a second React.
  if (failures.has(CHAT_FILE)) throw new Error("the face-to-face view needs the page to be reloaded");
  return importFile(FACE_TO_FACE_FILE);
}

/** Brings the view into the browser's cache alongside the chat. A failure is left for the import to report. */
export function prefetchFaceToFace(): void {
  fetch(new URL(FACE_TO_FACE_FILE, SCRIPT))
    .then((response) => response.blob())
    .catch(() => {});
}
