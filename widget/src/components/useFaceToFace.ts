import { useEffect, useState } from "react";
import type { FaceToFace, Host } from "../host";

export type ViewChoice = ReturnType<typeof useFaceToFace>;

/** Whether the face-to-face view is on show. It is fetched when it is first wanted. */
export function useFaceToFace(host: Host, open: boolean) {
  const [wanted, setWanted] = useState(host.faceToFace);
  const [loaded, setLoaded] = useState<FaceToFace | null>(null);
  const [failed, setFailed] = useState(false);
  const [everFailed, setEverFailed] = useState(false);

  useEffect(() => {
    if (!wanted) return;
    setFailed(false);
    host.loadFaceToFace().then(setLoaded, () => {
      setWanted(false);
      setFailed(true);
      setEverFailed(true);
    });
  }, [host, wanted]);

  // The launcher always opens the chat, which leaves the page in sight.
  useEffect(() => {
    if (!open && !host.inline) setWanted(false);
  }, [host, open]);

  return {
    shown: wanted ? loaded : null,
    loading: wanted && !loaded,
    /** A page that begins with the view doesn't show the chat for a moment first. */
    awaited: host.faceToFace && !loaded && !everFailed,
    failed,
    choose: setWanted,
    dismissFailure: () => setFailed(false),
  };
}
