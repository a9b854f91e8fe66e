import { useLayoutEffect, useRef } from "react";

const SLACK_PX = 24;
const MARGIN_PX = 10;
const FORMS = ".confirmation, .sign-in";

/** Keeps a log scrolled to the last of its `parts`, unless the reader has scrolled back and sent nothing since. */
export function useFollowing(lastSent: string | undefined, parts = ".message") {
  const ref = useRef<HTMLDivElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each message sent starts the following again
  useLayoutEffect(() => {
    const log = ref.current;
    if (!log?.firstElementChild) return;
    let following = true;
    let placedAt = log.scrollTop;

    const end = () => log.scrollHeight - log.clientHeight;
    function place() {
      if (!log?.clientHeight || !following) return;
      // A long answer is shown from its beginning, but a form from its buttons.
      const latest = [...log.querySelectorAll<HTMLElement>(parts)].at(-1);
      const asks = log.querySelector(FORMS);
      log.scrollTop = latest && !asks ? Math.min(end(), latest.offsetTop - MARGIN_PX) : end();
      placedAt = log.scrollTop;
    }
    // New entries and a new size count; a citation that the reader opens stays where it is.
    const resized = new ResizeObserver(place);
    const watchForms = () => {
      // An error makes a form taller, which would push its buttons out of sight.
      for (const form of log.querySelectorAll(FORMS)) resized.observe(form);
    };
    const added = new MutationObserver(() => {
      place();
      watchForms();
    });
    watchForms();
    added.observe(log.firstElementChild, { childList: true });
    resized.observe(log);

    const onScroll = () => {
      following = log.scrollTop >= Math.min(placedAt, end()) - SLACK_PX;
    };
    log.addEventListener("scroll", onScroll);
    return () => {
      added.disconnect();
      resized.disconnect();
      log.removeEventListener("scroll", onScroll);
    };
  }, [lastSent, parts]);

  return ref;
}
