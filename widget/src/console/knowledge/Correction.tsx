import { PencilLine } from "lucide-react";
import { useCallback, useState } from "react";
import { Button } from "../../look/Button";
import { Loaded } from "../../look/Loaded";
import type { Trial } from "../../wire";
import { useStaff } from "../staff";
import { AnswerForm, type Draft } from "./AnswerForm";
import { useOpener } from "./useOpener";

/** Starts from what is said today. An answer that an admin wrote is changed, so that no rival stays behind. */
export function draftFor(question: string, { answer, rest, curated }: Trial): Draft {
  if (!curated) return { questions: [question], text: [answer, rest].filter(Boolean).join(" ") };
  return { ...curated, questions: [...new Set([...curated.questions, question])] };
}

/** Under an answer in a transcript: lets an admin say what the banker should answer from now on. */
export function Correction({ question }: { question: string }) {
  const staff = useStaff();
  const { opened, open, close } = useOpener<true>();
  const [isSaved, setSaved] = useState(false);
  const load = useCallback(
    () => staff.call<Trial>("POST", "/questions", { text: question }),
    [staff, question],
  );

  function saved() {
    setSaved(true);
    close();
  }

  return (
    <div className="correction">
      <Button look="quiet" icon={PencilLine} aria-expanded={Boolean(opened)} onClick={open(true)}>
        Correct this answer<span className="unseen">: {question}</span>
      </Button>
      {opened && (
        <Loaded load={load}>
          {(trial) => <AnswerForm draft={draftFor(question, trial)} onSaved={saved} onCancel={close} />}
        </Loaded>
      )}
      <p className="verdict fine" role="status">
        {isSaved && !opened && "Saved. Customers get your answer from now on."}
      </p>
    </div>
  );
}
