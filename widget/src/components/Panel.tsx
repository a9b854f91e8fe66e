import {
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
} from "react";
import { PHONE } from "../host";
import { useMedia } from "../look/useMedia";

interface Props {
  label: string;
  inline: boolean;
  open: boolean;
  takeFocus: boolean;
  /** The face-to-face view, which covers the page unless it is inline. */
  large: boolean;
  /** Escape, or a phone's Back. */
  onBack(): void;
  onClose(): void;
  /** On opening, and on any click or key, which is the browser's condition for sound. */
  onUse(): void;
  children: ReactNode;
}

/** Puts the focus where typing goes, unless that would raise a keyboard over the conversation. */
function focusWithin(panel: HTMLElement): void {
  const composer = panel.querySelector("textarea");
  const usable = composer?.offsetParent && !matchMedia("(pointer: coarse)").matches;
  (panel.querySelector<HTMLElement>("[data-first-stop]") ?? (usable ? composer : panel)).focus({
    preventScroll: true,
  });
}

/** The widget's frame: a region of the page, a dialog beside it, or on a phone a modal one over it. */
export function Panel({ label, inline, open, takeFocus, large, onBack, onClose, onUse, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<HTMLElement>(null);
  const modal = useMedia(PHONE) || large;

  useLayoutEffect(() => {
    const frame = dialog.current;
    if (!open) lastFocused.current = null;
    if (!frame || !open) return;
    if (modal) frame.showModal();
    else frame.open = true;
    if (lastFocused.current?.isConnected) lastFocused.current.focus({ preventScroll: true });
    return () => {
      // Becoming modal, or ceasing to be, must not move the focus.
      lastFocused.current = frame.querySelector(":focus");
      // Unlike show() and close(), the attribute leaves the focus alone.
      if (modal) frame.close();
      else frame.removeAttribute("open");
    };
  }, [open, modal]);

  const onOpened = useEffectEvent(onUse);
  useLayoutEffect(() => {
    if (!panel.current || !open || !takeFocus) return;
    focusWithin(panel.current);
    onOpened();
  }, [open, takeFocus]);

  // The widget may cover what has the focus on the page. The page's own dialogs and menus come first.
  useEffect(() => {
    if (!open || inline) return;
    const onPageKey = ({ key, target, defaultPrevented, isComposing }: globalThis.KeyboardEvent) => {
      const pagesOwn = target instanceof Element && target.closest("dialog, [role$=dialog], [role=menu]");
      if (key === "Escape" && !pagesOwn && !defaultPrevented && !isComposing) onBack();
    };
    addEventListener("keydown", onPageKey);
    return () => removeEventListener("keydown", onPageKey);
  }, [open, inline, onBack]);

  // A button that goes away when it is pressed must not drop the focus out of the widget.
  useEffect(() => {
    const element = panel.current;
    if (!element) return;
    let focused: Node | null = null;
    let hadComposer = false;
    const onFocus = (event: Event) => {
      const target = event.composedPath()[0] as Node;
      focused = element.contains(target) ? target : null;
    };
    const changed = new MutationObserver(() => {
      const dropped =
        focused instanceof HTMLElement && !focused.offsetParent && document.activeElement === document.body;
      // The widget was opened before there was anywhere to type.
      const waiting = element.matches(":focus") && !hadComposer;
      hadComposer = element.querySelector("textarea") !== null;
      if (dropped || waiting) focusWithin(element);
    });
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    element.addEventListener("focusin", onFocus, options);
    document.addEventListener("focusin", onFocus, options);
    document.addEventListener("pointerdown", onFocus, options);
    changed.observe(element, { childList: true, subtree: true });
    return () => {
      listening.abort();
      changed.disconnect();
    };
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    // The page sees this element, not a text field, and would take typing for its own shortcuts.
    event.stopPropagation();
    if (event.key !== "Escape") return onUse();
    event.preventDefault();
    if (!event.nativeEvent.isComposing) onBack();
  }

  function onCancel(event: SyntheticEvent) {
    event.preventDefault();
    // The browser closes the dialog regardless when Back is pressed twice in a row.
    if (event.cancelable) onBack();
    else onClose();
  }

  const content = (
    // Named, since the focus may rest here, and a screen reader would then read out all that it holds.
    // biome-ignore lint/a11y/useSemanticElements: it is no form's fields
    <div
      ref={panel}
      className="panel"
      role="group"
      aria-label={large ? "Call" : "Chat"}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onClickCapture={onUse}
    >
      {children}
    </div>
  );
  return inline ? (
    <section className="frame inline" aria-label={label}>
      {content}
    </section>
  ) : (
    <dialog ref={dialog} className="frame floating" aria-label={label} onCancel={onCancel}>
      {content}
    </dialog>
  );
}
