import { useMemo, useSyncExternalStore } from "react";
import type { Narration } from "../audio/narration";
import type { Reply } from "../wire";
import { type Place, placesOf, wordsOf } from "./rows";

/** The row that the voice has come to, while it is this reply that is being spoken. */
export function useSaid(narration: Narration, reply: Reply | null): Place | null {
  const { written, places } = useMemo(
    () => ({ written: wordsOf(reply?.text ?? ""), places: reply ? placesOf(reply) : [] }),
    [reply],
  );
  return useSyncExternalStore(narration.subscribe, () => {
    const spoken = narration.spoken().words.flatMap(wordsOf);
    return (spoken.every((word, at) => word === written[at]) && places[spoken.length - 1]) || null;
  });
}
