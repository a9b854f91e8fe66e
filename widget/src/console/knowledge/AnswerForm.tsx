import { type FormEvent, useEffect, useId, useRef, useState } from "react";
import { Button } from "../../look/Button";
import { useAction } from "../../look/useAction";
import { Failure } from "../Failure";
import { useStaff } from "../staff";

const MOST_WORDINGS = 20;
const LONGEST_QUESTION = 300;
const LONGEST_ANSWER = 1_500;

export interface Draft {
  /** Set where an answer is being changed. */
  id?: string;
  questions: string[];
  text: string;
}

interface Props {
  draft: Draft;
  onSaved(): unknown;
  onCancel(): void;
}

/** Where an admin writes what the banker is to say to a question. */
export function AnswerForm({ draft, onSaved, onCancel }: Props) {
  const staff = useStaff();
  const id = useId();
  const [wordings, setWordings] = useState(draft.questions.join("\n"));
  const [text, setText] = useState(draft.text);
  const { busy, failure, run } = useAction();
  const answerField = useRef<HTMLTextAreaElement>(null);
  const questionField = useRef<HTMLTextAreaElement>(null);
  const questions = wordings.split("\n").flatMap((line) => line.trim() || []);
  const isTooMuch = questions.length > MOST_WORDINGS || questions.some((q) => q.length > LONGEST_QUESTION);

  useEffect(() => answerField.current?.focus(), []);
  useEffect(() => {
    const limits = `Keep to ${MOST_WORDINGS} lines, each of ${LONGEST_QUESTION} characters at most.`;
    questionField.current?.setCustomValidity(isTooMuch ? limits : "");
  }, [isTooMuch]);

  function save(event: FormEvent) {
    event.preventDefault();
    run(async () => {
      await staff.call("POST", draft.id ? `/answers/${draft.id}` : "/answers", { questions, text });
      await onSaved();
    });
  }

  return (
    <form className="answer-form" onSubmit={save}>
      <div className="field">
        <label htmlFor={`${id}-questions`}>When a customer asks</label>
        <textarea
          ref={questionField}
          id={`${id}-questions`}
          aria-describedby={`${id}-hint`}
          required
          rows={Math.min(draft.questions.length + 1, 6)}
          value={wordings}
          onChange={(event) => setWordings(event.target.value)}
        />
        <p id={`${id}-hint`} className="fine">
          One wording a line. Take out any that asks something else, and anything personal.
        </p>
      </div>
      <div className="field">
        <label htmlFor={`${id}-text`}>{staff.profile.banker_name} answers</label>
        <textarea
          ref={answerField}
          id={`${id}-text`}
          required
          rows={3}
          maxLength={LONGEST_ANSWER}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      <Failure text={failure} />
      <div className="tools">
        <Button type="submit" look="primary" busy={busy}>
          Save the answer
        </Button>
        <Button look="quiet" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
