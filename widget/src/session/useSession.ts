import { useCallback, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import type { Host } from "../host";
import type { Appearance } from "../wire";
import { Problem } from "./http";
import { Session } from "./session";
import { SIGNED_OUT } from "./tabs";

const TOKEN_CHECK_MS = 60_000;
const TRY_AGAIN_AFTER_MS = [2_000, 4_000, 8_000, 15_000, 30_000, 60_000];
/** A gateway that ends each new session this soon is at fault, and more sessions won't mend it. */
const TOO_SOON_MS = 5_000;
const LOST = "Your last conversation has ended. This is a new one.";
const UNAVAILABLE = new Problem(0, "unavailable", "We can’t reach the bank just now.");

export interface Started {
  appearance: Appearance;
  session: Session;
  /** Why the conversation before this one is gone. */
  farewell: string | null;
}

/**
 * Keeps a live session: resumes or starts one, renews its token, and replaces it once it has ended. A kiosk
 * is `vacant` before each, until `restart` is called.
 */
export function useSession(host: Host) {
  const [attempt, setAttempt] = useState({
    farewell: null as string | null,
    failures: 0,
    vacant: !!host.kiosk,
  });
  const [started, setStarted] = useState<Started | null>(null);
  const [failure, setFailure] = useState<Problem | null>(null);

  const restart = useCallback((farewell: string | null = null, failures = 0, vacant = false) => {
    setStarted(null);
    setFailure(null);
    setAttempt({ farewell, failures, vacant });
  }, []);

  useEffect(() => {
    if (attempt.vacant) return;
    const current = new AbortController();
    const { signal } = current;

    async function start() {
      const appearance = await host.appearance();
      // Whoever walks up to a kiosk gets a session of their own, and is nobody until they say so.
      if (host.kiosk) host.tabs.end(SIGNED_OUT);
      const session = await Session.open(host, appearance.single_sign_on && !host.kiosk);
      if (signal.aborted) return;
      const [startedAt, lastEndedAt] = [Date.now(), host.tabs.ending?.at];
      function onEnded() {
        if (host.kiosk) return restart(SIGNED_OUT, 0, true);
        const { ending } = host.tabs;
        if (ending && ending.at !== lastEndedAt) return restart(ending.farewell);
        if (attempt.farewell !== LOST || Date.now() - startedAt >= TOO_SOON_MS) return restart(LOST);
        setStarted(null);
        setFailure(UNAVAILABLE);
      }
      // At once, so that the screen is clear when the site's `signOut()` returns.
      host.tabs.addEventListener("ended", () => flushSync(onEnded), { signal, once: true });
      setStarted({ appearance, session, farewell: attempt.farewell });
    }

    start().catch((error) => {
      if (signal.aborted) return;
      const problem = error instanceof Problem ? error : UNAVAILABLE;
      host.emit("banker-error", { code: problem.code, message: problem.message });
      setFailure(problem);
      const tryAgain = () => signal.aborted || restart(attempt.farewell, attempt.failures + 1);
      addEventListener("online", tryAgain, { signal });
      const delay = TRY_AGAIN_AFTER_MS[attempt.failures];
      if (problem.passing && delay) setTimeout(tryAgain, delay);
    });
    return () => current.abort();
  }, [host, attempt, restart]);

  useEffect(() => {
    const timer = setInterval(() => started?.session.token().catch(() => {}), TOKEN_CHECK_MS);
    return () => clearInterval(timer);
  }, [started]);

  return { started, failure, restart, vacant: attempt.vacant, farewell: attempt.farewell };
}
