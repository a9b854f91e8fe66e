import { useId, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../look/Button";

/** The least that WCAG 2.2.1 allows. */
const WARNING_SECONDS = 20;

/** A kiosk's warning after a silence. It covers the screen, so that a passer-by reads nothing. */
export function StillThere({ onStay, onLeave }: { onStay(): void; onLeave(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [left, setLeft] = useState(WARNING_SECONDS);
  const id = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  useLayoutEffect(() => {
    const countdown = setInterval(() => setLeft((seconds) => Math.max(0, seconds - 1)), 1000);
    const deadline = setTimeout(onLeave, 1000 * WARNING_SECONDS);
    return () => {
      clearInterval(countdown);
      clearTimeout(deadline);
    };
  }, [onLeave]);

  return (
    <dialog
      ref={dialog}
      className="still-there"
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-text`}
      onKeyDown={(event) => event.key === "Escape" && onStay()}
      onCancel={onStay}
    >
      <div>
        <p className="countdown" aria-hidden>
          {left}
        </p>
        <h2 id={`${id}-title`}>Are you still there?</h2>
        <p id={`${id}-text`}>
          To keep your details private, this screen clears after {WARNING_SECONDS} seconds.
        </p>
        <div className="actions">
          <Button look="primary" onClick={onStay}>
            I’m still here
          </Button>
          <Button onClick={onLeave}>Clear it now</Button>
        </div>
      </div>
    </dialog>
  );
}
