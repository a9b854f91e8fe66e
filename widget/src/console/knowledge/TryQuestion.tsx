import { PencilLine } from "lucide-react";
import { type Ref, useImperativeHandle, useRef, useState } from "react";
import { Button } from "../../look/Button";
import { Citations } from "../../look/Citations";
import { useAction } from "../../look/useAction";
import type { Trial } from "../../wire";
import { Failure } from "../Failure";
import { useStaff } from "../staff";
import { AnswerForm } from "./AnswerForm";
import { draftFor } from "./Correction";
import { useOpener } from "./useOpener";

export type Attempt = (question: string) => void;

export function TryQuestion({ ref, onChanged }: { ref: Ref<Attempt>; onChanged(): unknown }) {
  const staff = useStaff();
  const [question, setQuestion] = useState("");
  const [tried, setTried] = useState<{ text: string; trial: Trial } | null>(null);
  const { opened, open, close } = useOpener<true>();
  const { busy, failure, run } = useAction();
  const field = useRef<HTMLInputElement>(null);

  function attempt(text: string) {
    close();
    setQuestion(text);
    setTried(null);
    field.current?.focus();
    run(async () => setTried({ text, trial: await staff.call<Trial>("POST", "/questions", { text }) }));
  }
  useImperativeHandle(ref, () => attempt);

  function saved(text: string) {
    attempt(text);
    onChanged();
  }

  return (
    <section className="card" aria-labelledby="trial">
      <h2 id="trial">Try a question</h2>
      <form
        className="filters"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(question);
        }}
      >
        <div className="field wide">
          <label htmlFor="question">As a customer would ask it</label>
          <input
            ref={field}
            id="question"
            required
            maxLength={2_000}
            value={question}
            onChange={(event) => setQuestion(event.target.value)}
          />
        </div>
        <Button type="submit" look="primary" busy={busy}>
          Ask
        </Button>
      </form>
      <Failure text={failure} />
      <div className="verdict" role="status">
        {tried && <Outcome {...tried.trial} />}
      </div>
      {tried && staff.isAdmin && (
        <div className="tools">
          <Button icon={PencilLine} aria-expanded={Boolean(opened)} onClick={open(true)}>
            {tried.trial.answer ? "Correct this answer" : "Write the answer"}
          </Button>
        </div>
      )}
      {tried && opened && (
        <AnswerForm
          draft={draftFor(tried.text, tried.trial)}
          onSaved={() => saved(tried.text)}
          onCancel={close}
        />
      )}
    </section>
  );
}

function Outcome({ answer, rest, citations, passages, curated }: Trial) {
  return (
    <div className="message">
      <p className="bubble">{answer ?? "The documents don’t cover that."}</p>
      {rest && <p className="fine">If the customer wants more: {rest}</p>}
      <Citations citations={citations} />
      {!curated && passages.length > 0 && <h3 className="fine">Closest passages</h3>}
      {!curated &&
        passages.map(({ source, section, text, confidence }) => (
          <details key={source + text} className="citation">
            <summary>
              <span>{[source, section].filter(Boolean).join(" · ")}</span>
              {Math.round(confidence * 100)}%
            </summary>
            <blockquote>{text}</blockquote>
          </details>
        ))}
    </div>
  );
}
