import { useEffect } from "react";

/** The browser's menu saves, prints and searches the web, and the clipboard outlasts a visit. */
const WAYS_OUT = ["contextmenu", "copy", "cut", "dragstart"];

/** Keeps whoever is at a kiosk, and what it shows them, within the widget. */
export function useNoWayOut(): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    for (const name of WAYS_OUT) addEventListener(name, (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, []);
}
