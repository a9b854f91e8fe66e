import { type MouseEvent, useRef, useState } from "react";

/** Which of several things is open. Closing it gives the focus back to the button that opened it. */
export function useOpener<T>() {
  const [opened, setOpened] = useState<T | null>(null);
  const opener = useRef<HTMLElement>(null);
  return {
    opened,
    open: (which: T) => (event: MouseEvent<HTMLElement>) => {
      opener.current = event.currentTarget;
      setOpened(which);
    },
    close() {
      setOpened(null);
      opener.current?.focus();
    },
  };
}
