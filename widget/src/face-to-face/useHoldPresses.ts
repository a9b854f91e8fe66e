import { useEffectEvent, useLayoutEffect, useRef } from "react";
import { SETTLE_MS } from "../conversation/dialogue";

/**
 * Swallows presses for a moment after a cover goes, however it went: they were meant for the cover. Over a
 * read-back, where one could press Confirm or send a "yes", the moment begins again with each.
 */
export function useHoldPresses(covered: boolean, overReadBack: boolean): void {
  const wasCovered = useRef(false);
  const isOverReadBack = useEffectEvent(() => overReadBack);

  useLayoutEffect(() => {
    const uncovered = wasCovered.current && !covered;
    wasCovered.current = covered;
    if (!uncovered) return;

    const holding = new AbortController();
    const release = () => holding.abort();
    let timer = setTimeout(release, SETTLE_MS);
    function hold(event: Event) {
      event.preventDefault();
      event.stopPropagation();
      if (!isOverReadBack()) return;
      clearTimeout(timer);
      timer = setTimeout(release, SETTLE_MS);
    }
    const options = { capture: true, signal: holding.signal };
    addEventListener("click", hold, options);
    addEventListener("keydown", (event) => event.key === "Enter" && hold(event), options);
    return release;
  }, [covered]);
}
