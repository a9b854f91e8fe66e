/** widget.js: defines `<virtual-banker>` and draws the launcher. The chat is fetched when it is wanted. */

import { recallKept } from "../conversation/kept";
import { type Chat, type FaceToFace, type Host, PHONE } from "../host";
import { applyAccent } from "../look/accent";
import { adoptStyles } from "../look/adopt";
import { ignoreRepeatedPresses, keepRepeatsFromThePage } from "../look/repeats";
import { followSitesLogin } from "../session/sitesLogin";
import { SIGNED_OUT, Tabs } from "../session/tabs";
import { recall, remember } from "../storage";
import type { VirtualBankerElement } from "../virtual-banker";
import type { Appearance } from "../wire";
import { importChat, importFaceToFace, prefetchFaceToFace, SCRIPT } from "./files";
import { Launcher } from "./launcher";
import styles from "./loader.css?inline";
import { followViewport } from "./viewport";

const KIOSK_SILENCE_SECONDS = 30;

class VirtualBanker extends HTMLElement implements VirtualBankerElement {
  static observedAttributes = ["theme"];

  // Only declared, so that a callback set before this script ran is kept.
  declare getAssertion?: VirtualBankerElement["getAssertion"];

  readonly #root = document.createElement("div");
  readonly #launcher = new Launcher();
  #name = "Ask the banker";
  #unreadFrom: string | null = null;
  #open = false;
  /** The page's own control that opened the widget, which gets the focus back. */
  #opener: Element | null = null;
  #takeFocus = false;
  #ownTabs?: Tabs;
  #audio?: AudioContext;
  #appearance?: Promise<Appearance>;
  #loading?: Promise<Chat>;
  #chat?: Chat;
  #faceToFace?: Promise<FaceToFace>;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    adoptStyles(shadow, styles);
    this.#root.className = "root";
    this.#root.lang = "en";
    shadow.append(this.#root);
    followViewport(this.#root);
    ignoreRepeatedPresses(shadow);
    keepRepeatsFromThePage(this);
    this.#launcher.button.addEventListener("click", () => this.open().catch(() => {}));
    // A logout that leaves the page is seen to be complete only from the next one.
    addEventListener("pageshow", () => {
      if (this.#ownTabs?.staysSignedOut) this.#getAssertion().catch(() => {});
      else if (this.#ownTabs) this.#followSitesLogin();
    });
    for (const hint of ["pointerenter", "focus"]) {
      this.#launcher.button.addEventListener(hint, () => importChat().catch(() => {}), { once: true });
    }
  }

  connectedCallback(): void {
    // A crash or a power cut may have left someone signed in.
    if (this.#kiosk) this.#tabs.end(SIGNED_OUT);
    // On a phone the chat would hide the page that the customer has just gone to.
    const wasOpen = recall("sessionStorage", `${this.#tenant}:open`) && !matchMedia(PHONE).matches;
    const awaitsAPerson = this.#tabs.session && recallKept(this.#tenant)?.handedOff;
    if (this.#inline || this.hasAttribute("open") || wasOpen) this.#show(false).catch(() => {});
    else if (awaitsAPerson) this.#load().catch(() => {});
    this.#loadAppearance()
      .catch((error: Error) => this.#fail("unavailable", error.message))
      .then(() => {
        this.#nameLauncher();
        this.#root.prepend(this.#launcher.button);
      });
  }

  disconnectedCallback(): void {
    if (this.#kiosk) this.#tabs.end(SIGNED_OUT);
    this.#loading?.then((chat) => chat.unmount()).catch(() => {});
    this.#audio?.close();
    this.#loading = this.#chat = this.#audio = undefined;
    this.#open = false;
  }

  attributeChangedCallback(): void {
    this.#render();
  }

  get isOpen(): boolean {
    return this.#open;
  }

  open(): Promise<void> {
    if (!this.#open) this.#opener = document.activeElement;
    return this.#show(true);
  }

  close(): void {
    if (!this.#open || this.#inline) return;
    const hadFocus = this.shadowRoot?.activeElement;
    this.#setOpen(false);
    if (!hadFocus) return;
    this.#launcher.button.focus();
    // This does nothing if the opener has gone or takes no focus.
    if (this.#opener instanceof HTMLElement && this.#opener !== this) this.#opener.focus();
  }

  async send(text: string): Promise<void> {
    await this.open();
    await (await this.#commands()).send(text);
  }

  async signIn(): Promise<void> {
    const askedAt = performance.now();
    this.#tabs.staysSignedOut = false;
    await (await this.#commands()).signIn(askedAt);
  }

  async signOut(): Promise<void> {
    await this.#tabs.end(SIGNED_OUT);
    this.#getAssertion().catch(() => {});
  }

  async #getAssertion(): Promise<string | null> {
    const assertion = (await this.getAssertion?.()) ?? null;
    // The site has logged out too, so whoever it vouches for next has logged in anew.
    if (this.getAssertion && !assertion) this.#tabs.staysSignedOut = false;
    return assertion;
  }

  async #followSitesLogin(): Promise<void> {
    if (this.getAssertion) await followSitesLogin(this.#tabs, () => this.#getAssertion()).catch(() => {});
  }

  get #tabs(): Tabs {
    this.#ownTabs ??= new Tabs(this.#tenant, this.#gateway);
    return this.#ownTabs;
  }

  get #tenant(): string {
    return this.getAttribute("tenant") ?? "";
  }

  get #gateway(): string {
    return new URL(this.getAttribute("gateway") || new URL(SCRIPT).origin, location.href).href.replace(
      /\/$/,
      "",
    );
  }

  get #inline(): boolean {
    return ["inline", "face-to-face", "kiosk"].some((name) => this.hasAttribute(name));
  }

  get #kiosk(): Host["kiosk"] {
    const seconds = Number(this.getAttribute("kiosk"));
    const silenceSeconds = seconds > 0 ? Math.min(seconds, 600) : KIOSK_SILENCE_SECONDS;
    return this.hasAttribute("kiosk") ? { silenceSeconds } : null;
  }

  async #commands() {
    return (await this.#load()).commands();
  }

  async #show(takeFocus: boolean): Promise<void> {
    const loading = this.#load();
    this.#audio?.resume().catch(() => {});
    await loading;
    if (loading !== this.#loading) return;
    this.#takeFocus = takeFocus;
    this.#nameLauncher();
    if (!this.#open) this.#setOpen(true);
  }

  #setOpen(open: boolean): void {
    this.#open = open;
    if (!this.#inline) remember("sessionStorage", `${this.#tenant}:open`, open || null);
    this.#render();
    this.#emit(open ? "banker-open" : "banker-close", null);
  }

  #nameLauncher(): void {
    this.#launcher.label = this.#unreadFrom ? `New message from ${this.#unreadFrom}` : this.#name;
    this.#launcher.unread = this.#unreadFrom !== null;
  }

  #render(): void {
    this.#launcher.button.hidden = this.#open;
    this.#chat?.show({ open: this.#open, takeFocus: this.#takeFocus, theme: this.getAttribute("theme") });
  }

  #load(): Promise<Chat> {
    this.#audio ??= new AudioContext();
    const host: Host = {
      tenant: this.#tenant,
      gateway: this.#gateway,
      inline: this.#inline,
      faceToFace: this.hasAttribute("face-to-face") || this.hasAttribute("kiosk"),
      kiosk: this.#kiosk,
      webSocketOnly: this.getAttribute("transport") === "websocket",
      audio: this.#audio,
      tabs: this.#tabs,
      appearance: () => this.#loadAppearance(),
      loadFaceToFace: () => this.#loadFaceToFace(),
      getAssertion: () => this.#getAssertion(),
      followSitesLogin: () => this.#followSitesLogin(),
      close: () => this.close(),
      showUnread: (from) => {
        this.#unreadFrom = from;
        this.#nameLauncher();
      },
      emit: (name, detail) => this.#emit(name, detail),
    };
    if (host.faceToFace && !this.#loading) prefetchFaceToFace();
    this.#loading ??= importChat().then(
      async ({ mount }) => {
        this.#chat = await mount(this.#root, host);
        this.#render();
        return this.#chat;
      },
      (error: Error) => {
        this.#loading = undefined;
        this.#launcher.label = "Couldn’t load the chat. Try again";
        this.#fail("not_loaded", error.message);
        throw error;
      },
    );
    return this.#loading;
  }

  #loadFaceToFace(): Promise<FaceToFace> {
    this.#faceToFace ??= importFaceToFace().then(
      (view) => {
        adoptStyles(this.#root.getRootNode() as ShadowRoot, view.styles);
        return view;
      },
      (error: Error) => {
        this.#faceToFace = undefined;
        this.#fail("not_loaded", error.message);
        throw error;
      },
    );
    return this.#faceToFace;
  }

  #loadAppearance(): Promise<Appearance> {
    this.#appearance ??= this.#fetchAppearance().catch((error) => {
      this.#appearance = undefined;
      throw error;
    });
    return this.#appearance;
  }

  async #fetchAppearance(): Promise<Appearance> {
    if (!this.#tenant) throw new Error("the element needs a tenant attribute");
    const address = `${this.#gateway}/v1/tenants/${encodeURIComponent(this.#tenant)}`;
    const response = await fetch(address, { signal: AbortSignal.timeout(15_000) }).catch(() => {
      throw new Error(`${address} can't be reached, or ${location.origin} isn't an allowed origin`);
    });
    const body = await response.json();
    if (!response.ok) throw new Error(body.detail);
    applyAccent(this.#root, body.branding.color);
    this.#name = `Ask ${body.banker_name}`;
    return body;
  }

  #emit(name: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #fail(code: string, message: string): void {
    console.error(`<virtual-banker>: ${message}`);
    this.#emit("banker-error", { code, message });
  }
}

if (!customElements.get("virtual-banker")) customElements.define("virtual-banker", VirtualBanker);
