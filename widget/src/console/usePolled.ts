import { useCallback, useEffect, useRef, useState } from "react";
import { explain } from "../session/http";
import { useStaff } from "./staff";

export interface Polled<T> {
  value: T | null;
  failure: string | null;
  refresh(): Promise<void>;
}

/** A route's latest answer. Asking again and again needs no connection that a gateway's restart could cut. */
export function usePolled<T>(path: string, pauseMs: number): Polled<T> {
  const staff = useStaff();
  const [value, setValue] = useState<T | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const turns = useRef({ asked: 0, shown: 0 });

  const refresh = useCallback(async () => {
    const turn = ++turns.current.asked;
    try {
      const answer = await staff.call<T>("GET", path);
      if (turn < turns.current.shown) return;
      turns.current.shown = turn;
      setValue(answer);
      setFailure(null);
    } catch (error) {
      setFailure(explain(error));
    }
  }, [staff, path]);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let current = true;
    async function poll() {
      await refresh();
      if (current) timer = setTimeout(poll, pauseMs);
    }
    poll();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [refresh, pauseMs]);

  return { value, failure, refresh };
}
