import { type ReactNode, useEffect, useState } from "react";
import { explain } from "../session/http";
import { Button } from "./Button";

type Outcome<T> = { value: T } | { failure: string };

/** Shows what `load` gives, and until then that it is loading or why it failed. */
export function Loaded<T>({ load, children }: { load: () => Promise<T>; children: (value: T) => ReactNode }) {
  const [outcome, setOutcome] = useState<Outcome<T> | null>(null);
  const [attempt, setAttempt] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each attempt loads again
  useEffect(() => {
    let current = true;
    setOutcome(null);
    load().then(
      (value) => current && setOutcome({ value }),
      (error) => current && setOutcome({ failure: explain(error) }),
    );
    return () => {
      current = false;
    };
  }, [load, attempt]);

  if (outcome && "value" in outcome) return children(outcome.value);
  return (
    <div className="placeholder">
      <p role="status">{outcome ? outcome.failure : "Loading…"}</p>
      {outcome && <Button onClick={() => setAttempt(attempt + 1)}>Try again</Button>}
    </div>
  );
}
