/** What the loader and the chat, which is fetched later, know of each other. */

import type { Tabs } from "./session/tabs";
import type { VirtualBankerEvents } from "./virtual-banker";
import type { Appearance } from "./wire";

export type FaceToFace = typeof import("./face-to-face");

export interface Host {
  tenant: string;
  gateway: string;
  /** It is part of the page, with no launcher, and never closes. */
  inline: boolean;
  /** It begins in the face-to-face view. */
  faceToFace: boolean;
  /** On a public machine: one visit after another, and nothing kept between them. */
  kiosk: { silenceSeconds: number } | null;
  webSocketOnly: boolean;
  /** Made by the loader, since Safari only lets sound start inside the click itself. */
  audio: AudioContext;
  tabs: Tabs;
  appearance(): Promise<Appearance>;
  /** Fetches the view, and gives the widget its styles. */
  loadFaceToFace(): Promise<FaceToFace>;
  getAssertion(): Promise<string | null>;
  /** Ends a session whose customer is no longer the one logged in on the site. */
  followSitesLogin(): Promise<void>;
  close(): void;
  /** Names, on the launcher, a person whose message hasn't been read. */
  showUnread(from: string | null): void;
  emit<Name extends keyof VirtualBankerEvents>(name: Name, detail: VirtualBankerEvents[Name]): void;
}

export interface Commands {
  send(text: string): Promise<void>;
  /** `askedAt` is a `performance.now()`: a sign-on since then will do. */
  signIn(askedAt: number): Promise<void>;
}

export interface View {
  open: boolean;
  /** False when the page opened the widget by itself. */
  takeFocus: boolean;
  theme: string | null;
}

export interface Chat {
  show(view: View): void;
  /** Settles once there is a session, or none could be had. */
  commands(): Promise<Commands>;
  unmount(): void;
}

/** Below this size the open widget fills the screen. */
export const PHONE = "(max-width: 32em), (max-height: 30em)";
