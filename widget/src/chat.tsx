/** The chat's entry point, which the loader fetches. */

import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { loadPortrait } from "./avatar/portrait-files";
import { App } from "./components/App";
import styles from "./components/widget.css?inline";
import type { Chat, Commands, Host } from "./host";
import { adoptStyles } from "./look/adopt";
import type { SettingValues } from "./settings/useSettings";
import { recall } from "./storage";

/** A page that is all face fetches it while the session starts. A failure is reported where it is drawn. */
async function preloadFace(host: Host): Promise<void> {
  if (!host.faceToFace || recall<SettingValues>("localStorage", "settings")?.avatar === false) return;
  await loadPortrait((await host.appearance()).avatar.preset);
}

/** Async, so that the face's requests leave before the first render, which is slow. */
export async function mount(parent: HTMLElement, host: Host): Promise<Chat> {
  preloadFace(host).catch(() => {});
  adoptStyles(parent.getRootNode() as ShadowRoot, styles);
  const container = parent.appendChild(document.createElement("div"));
  container.style.display = "contents";
  const root = createRoot(container);

  let outcome: Commands | Error | null = null;
  const waiting: (() => void)[] = [];
  function onOutcome(latest: Commands | Error | null) {
    outcome = latest;
    if (latest) for (const wake of waiting.splice(0)) wake();
  }

  return {
    // At once, so that the loader can give the focus back to its launcher straight after closing.
    show: (view) => flushSync(() => root.render(<App onOutcome={onOutcome} host={host} {...view} />)),
    async commands() {
      while (!outcome) await new Promise<void>((wake) => waiting.push(wake));
      if (outcome instanceof Error) throw outcome;
      return outcome;
    },
    unmount() {
      root.unmount();
      container.remove();
    },
  };
}
