import { useRef, useState } from "react";
import type { QuestionGroup } from "../../wire";
import { Screen } from "../Screen";
import { useStaff } from "../staff";
import { usePolled } from "../usePolled";
import { Answers } from "./Answers";
import { Documents } from "./Documents";
import { type Attempt, TryQuestion } from "./TryQuestion";
import { Unanswered } from "./Unanswered";

const UNANSWERED_PAUSE_MS = 300_000;

export function KnowledgeScreen() {
  const staff = useStaff();
  const unanswered = usePolled<{ groups: QuestionGroup[] }>("/unanswered", UNANSWERED_PAUSE_MS);
  const [changes, setChanges] = useState(0);
  const attempt = useRef<Attempt>(null);

  function changed() {
    setChanges((count) => count + 1);
    return unanswered.refresh();
  }

  return (
    <Screen
      title="Knowledge"
      about={`The documents that ${staff.profile.banker_name} answers from, and their gaps.`}
    >
      <div className="columns">
        <Documents onChanged={unanswered.refresh} />
        <div className="stack">
          <TryQuestion ref={attempt} onChanged={changed} />
          <Unanswered
            list={unanswered}
            onTry={(question) => attempt.current?.(question)}
            onChanged={changed}
          />
          {staff.isAdmin && <Answers changes={changes} onChanged={unanswered.refresh} />}
        </div>
      </div>
    </Screen>
  );
}
